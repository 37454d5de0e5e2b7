import { fork, type Serializable } from 'node:child_process'

/**
 * Sends one message to a new process, and resolves to its answer. A process, unlike a thread, has a
 * size that can be measured, can be ended within native code, and gives all its memory back.
 */
export function askProcess<Answer extends Serializable>(
  file: string,
  message: Serializable,
  signal: AbortSignal,
): Promise<Answer> {
  return new Promise((resolve, reject) => {
    signal.throwIfAborted()
    const child = fork(file, {
      execArgv: [],
      serialization: 'advanced',
      stdio: ['ignore', 'ignore', 'ignore', 'ipc'],
      killSignal: 'SIGKILL',
      signal,
    })
    child.once('message', (answer: Answer) => {
      child.kill('SIGKILL')
      resolve(answer)
    })
    child.on('error', reject)
    child.once('close', (code, killedBy) => reject(new Error(`exit ${killedBy ?? code}`)))
    child.send(message)
  })
}

// A thread that reads a whole SQLite file, and answers with the first damage that it finds.
import { parentPort, workerData } from 'node:worker_threads'
import { messageOf } from '@agentdir/kit'
import init from '@minatojs/sql.js'

/** Other errors, such as a file that may not be read, say nothing about what it holds. */
const DAMAGE = /malformed|not a database|unsupported file format/

async function check(file: string): Promise<string | undefined> {
  const database = new (await init()).Database(file)
  try {
    const verdict = String(database.exec('PRAGMA integrity_check(1)')[0]?.values[0]?.[0])
    return verdict === 'ok' ? undefined : verdict.split('\n').at(-1)
  } catch (error) {
    if (!DAMAGE.test(messageOf(error))) throw error
    return messageOf(error)
  } finally {
    database.close()
  }
}

void check(workerData).then((damage) => parentPort?.postMessage(damage))

import { messageOf } from '@agentdir/kit'
import { exceeded } from '../limits'
import { Log } from '../log'
import { Meter } from '../meter'
import type { Answer, Job, Outcome, WorkerData } from '../protocol'
import type { RunError, Source } from '../types'
import { Channel } from './channel'
import type { Engine, GuestText } from './engine'
import { readThrown, type Thrown, toRunError } from './errors'
import { readOutput } from './output'
import { createServices, serve, type Services } from './services'
import { Timers } from './timers'
import { utcOffsetSeconds } from './timezone'
import { toJavaScript } from './typescript'

const MAX_IMPORTS = 2_000
const MAX_SPECIFIER_LENGTH = 1_000

const NOTHING = '{}'
const ENDED = JSON.stringify({ error: { message: 'the run has ended' } } satisfies Answer)
const STALLED: RunError = {
  kind: 'stalled',
  message: 'the code waits for a promise that nothing can settle any more',
}

/** Runs a job to its end, blocking the thread throughout. */
export function execute(engine: Engine, job: Job, link: WorkerData): Outcome {
  return new Execution(engine, job, link).run()
}

class Execution {
  private readonly meter: Meter
  private readonly channel: Channel
  private readonly services: Services
  private readonly timers = new Timers()
  private outcome?: Outcome
  private calls = 0
  private imports = 0

  constructor(
    private readonly engine: Engine,
    private readonly job: Job,
    link: WorkerData,
  ) {
    this.meter = new Meter(job.meter)
    this.channel = new Channel(link, this.meter)
    this.services = createServices(job, new Log(job.log), this.timers)
  }

  run(): Outcome {
    try {
      this.start()
      while (!this.outcome) this.step()
      return this.outcome
    } catch (error) {
      this.engine.spoil()
      return this.end({ error: explain(error) })
    }
  }

  private start(): void {
    const { engine, job, meter } = this
    // Refuses an unknown zone, and loads a known one's data before the clock starts.
    utcOffsetSeconds(job.timezone, 0)
    engine.timezone = job.timezone
    engine.memory.limitBytes = job.limits.memoryBytes
    engine.modules.supplier = {
      main: job.main,
      find: (specifier, importer) => this.findModule(specifier, importer),
      compile: (source) => toJavaScript(source, meter),
    }
    engine.connect(
      (operation, text) => this.cross(operation, text),
      () => this.isOver(),
    )
    meter.start(job.limits)
    for (const script of job.scripts) {
      if (!this.isOver()) engine.runScript({ ...script, code: toJavaScript(script, meter) })
    }
    if (!this.isOver()) engine.callKernel('start', job.input)
  }

  /** One turn of the guest's event loop: promise jobs first, then answers, then timers. */
  private step(): void {
    const { engine, channel, timers } = this
    if (this.isOver() || engine.runJobs()) return
    const timer = timers.earliest()
    if (!timer && channel.open === 0) return void this.end({ error: STALLED })

    const answer = channel.awaitAny(timer ? timer.dueAt - performance.now() : Infinity)
    if (this.isOver()) return
    if (answer) return engine.callKernel('deliver', String(answer.id), answer.json)
    if (timer && timer.dueAt <= performance.now()) {
      timers.clear(timer.id)
      engine.callKernel('deliver', String(timer.id), NOTHING)
    }
  }

  private cross(operation: string, text: GuestText): string {
    if (this.isOver()) return ENDED
    switch (operation) {
      case 'call':
      case 'callSync':
        return this.call(text, operation === 'callSync')
      case 'return':
        this.end(readOutput(text, 'the result', this.job.limits))
        return NOTHING
      case 'throw':
        this.endWithThrown(readThrown(text))
        return NOTHING
      default:
        return JSON.stringify(serve(this.services, operation, text))
    }
  }

  private call(text: GuestText, blocking: boolean): string {
    const { limits } = this.job
    if (++this.calls > limits.hostCalls) this.end({ error: exceeded('calls', limits) })
    const request = readOutput(text, 'the request of a host call', limits)
    if ('error' in request) this.end(request)
    if ('error' in request || this.isOver()) return ENDED
    // Negative, to keep clear of the ids that the guest gives its timers.
    const id = -(this.calls + this.imports)
    this.channel.ask({ type: 'call', id, json: request.json })
    if (!blocking) return JSON.stringify({ value: id } satisfies Answer)
    return this.channel.awaitAnswer(id) ?? ENDED
  }

  private findModule(specifier: string, importer: string): Source {
    if (++this.imports > MAX_IMPORTS) throw new RangeError(`more than ${MAX_IMPORTS} imports`)
    if (specifier.length > MAX_SPECIFIER_LENGTH) throw new RangeError('the module name is too long')
    if (this.isOver()) throw new Error('the run has ended')
    const id = -(this.calls + this.imports)
    this.channel.ask({ type: 'import', id, json: JSON.stringify([specifier, importer]) })
    const { value, error } = JSON.parse(this.channel.awaitAnswer(id) ?? ENDED) as Answer<Source>
    if (!value) throw new Error(error?.message)
    return value
  }

  private endWithThrown(thrown: Thrown): void {
    // A request too large to be worth trying never reaches the memory's own cap.
    const isMemory = thrown.name === 'InternalError' && thrown.message === 'out of memory'
    this.end({ error: isMemory ? exceeded('memory', this.job.limits) : toRunError(thrown) })
  }

  /** Running out of memory ends the run even if caught: the engine is not sound afterwards. */
  private isOver(): boolean {
    if (this.outcome) return true
    const kind = this.engine.memory.exhausted ? 'memory' : this.meter.overrun()
    if (kind) this.outcome = { error: exceeded(kind, this.job.limits) }
    return kind !== undefined
  }

  /** The first outcome stands, and a limit that was passed comes before what followed from it. */
  private end(outcome: Outcome): Outcome {
    this.isOver()
    return (this.outcome ??= outcome)
  }
}

/** For what is thrown on the worker's side: a script that does not compile, or a trap. */
function explain(error: unknown): RunError {
  if (error instanceof SyntaxError || error instanceof RangeError) {
    return toRunError({ name: error.name, message: error.message, stack: '' })
  }
  return { kind: 'crash', message: `the sandbox failed: ${messageOf(error)}` }
}

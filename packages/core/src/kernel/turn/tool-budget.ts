import { Refusal } from '../util/tool-errors'

/** How many more steps with tool calls a model gets once it has been told to answer. */
const GRACE_STEPS = 2
/** How often one and the same call may fail in a turn. */
const MAX_FAILURES = 3

/** Keeps a turn within `tool_budget`, and from going round in circles. */
export class ToolBudget {
  private calls = 0
  private steps = 0
  private stepsWhenSpent?: number
  private readonly failures = new Map<string, number>()
  private isStuck = false

  constructor(private readonly limit: number) {}

  get advice(): string {
    return `the budget of ${this.limit} tool calls for this turn is spent. Answer now with what you have.`
  }

  /** Whether the model can make no further call. */
  get isSpent(): boolean {
    return this.isStuck || Math.max(this.calls, this.steps) >= this.limit
  }

  /** Counts a call by the model, whether or not it then succeeds. */
  spendCall(): void {
    if (++this.calls > this.limit) throw new Refusal(this.advice, 'limit')
  }

  /** Calls to unknown tools and to the host's reply tools reach no gate, but each takes a step. */
  countStepWithCalls(): void {
    this.steps += 1
  }

  /** Takes a step out of the count. Whoever calls this bounds such steps. */
  excuseStep(): void {
    this.steps -= 1
  }

  renew(): void {
    this.calls = this.steps = 0
    this.stepsWhenSpent = undefined
    this.failures.clear()
    this.isStuck = false
  }

  /** Returns a warning to add to the error when the model is repeating itself. */
  noteFailure(tool: string, input: unknown): string {
    // Past the budget every call fails, and the model has been told what to do.
    if (this.calls > this.limit) return ''
    const call = JSON.stringify([tool, input])
    const count = (this.failures.get(call) ?? 0) + 1
    this.failures.set(call, count)
    this.isStuck ||= count >= MAX_FAILURES
    return count > 1 ? '\nThis very call has failed before. Repeating it will end your turn.' : ''
  }

  /** To be asked before each step of the model. */
  nextStep(): 'go on' | 'answer' | 'tool-budget' | 'repeated-failure' {
    if (this.isStuck) return 'repeated-failure'
    if (Math.max(this.calls, this.steps) <= this.limit) return 'go on'
    this.stepsWhenSpent ??= this.steps
    return this.steps - this.stepsWhenSpent < GRACE_STEPS ? 'answer' : 'tool-budget'
  }
}

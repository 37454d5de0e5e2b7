interface Job {
  mustWait(): boolean
  run(): Promise<void>
}

/**
 * Runs a channel's jobs one at a time, oldest first. A job that must wait for the running turn
 * lets later ones pass, since that turn may itself be waiting for one of them.
 */
export class JobQueue {
  private readonly jobs: Job[] = []
  private working = false

  constructor(
    private readonly onEmpty: () => void,
    /** All jobs that are left must wait. */
    private readonly onBlocked: () => void,
  ) {}

  add<T>(mustWait: () => boolean, work: () => Promise<T>): Promise<T> {
    return new Promise((resolve, reject) => {
      this.jobs.push({ mustWait, run: () => work().then(resolve, reject) })
      this.resume()
    })
  }

  /** To be called when a job may no longer have to wait. */
  resume(): void {
    if (!this.working) void this.work()
  }

  private async work(): Promise<void> {
    this.working = true
    for (let job = this.take(); job; job = this.take()) await job.run()
    this.working = false
    if (this.jobs.length === 0) this.onEmpty()
    else this.onBlocked()
  }

  private take(): Job | undefined {
    const index = this.jobs.findIndex((job) => !job.mustWait())
    return index < 0 ? undefined : this.jobs.splice(index, 1)[0]
  }
}

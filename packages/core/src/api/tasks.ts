import type { Engine } from '../engine'

export class TasksApi {
  constructor(private readonly engine: Engine) {}
}

import type { Engine } from '../engine'

export class TrialApi {
  constructor(private readonly engine: Engine) {}
}

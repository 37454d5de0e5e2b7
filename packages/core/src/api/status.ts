import type { Engine } from '../engine'

export class StatusApi {
  constructor(private readonly engine: Engine) {}
}

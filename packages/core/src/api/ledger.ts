import type { Engine } from '../engine'

export class LedgerApi {
  constructor(private readonly engine: Engine) {}
}

import type { Engine } from '../engine'

export class GrantsApi {
  constructor(private readonly engine: Engine) {}
}

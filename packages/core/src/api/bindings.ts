import type { Engine } from '../engine'

export class BindingsApi {
  constructor(private readonly engine: Engine) {}
}

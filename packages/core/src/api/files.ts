import type { Engine } from '../engine'

export class FilesApi {
  constructor(private readonly engine: Engine) {}
}

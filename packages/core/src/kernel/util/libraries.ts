// Libraries that load at first use, for callers that cannot wait for `import()`.

import { createRequire } from 'node:module'
import type * as Ajv from 'ajv'
import type * as Fflate from 'fflate'

const load = createRequire(__filename)

export function createAjv(options: Ajv.Options): Ajv.Ajv {
  return new (load('ajv') as typeof Ajv).Ajv(options)
}

export function fflate(): typeof Fflate {
  return load('fflate') as typeof Fflate
}

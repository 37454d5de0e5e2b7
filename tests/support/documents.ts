import { readFileSync } from 'node:fs'
import { join } from 'node:path'
import { strToU8, zipSync } from 'fflate'

/** A small file that ReportLab or XlsxWriter wrote. officecrypto-tool locked `locked.xlsx`. */
export const sample = (name: string) => readFileSync(join(__dirname, 'documents', name))

/** How Office's files before 2007 begin. */
export const OLD_OFFICE = Buffer.from('d0cf11e0a1b11ae10000', 'hex')

const TYPES = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships'

export const links = (...targets: [type: string, target: string][]) =>
  `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${targets
    .map(([type, to], at) => `<Relationship Id="r${at}" Type="${TYPES}/${type}" Target="${to}"/>`)
    .join('')}</Relationships>`

/** An Office file, whose first part is the main one. */
export function office(parts: Record<string, string>) {
  const all = { '_rels/.rels': links(['officeDocument', Object.keys(parts)[0]]), ...parts }
  const entries = Object.entries(all).map(([name, xml]) => [name, strToU8(xml)])
  return zipSync(Object.fromEntries(entries), { level: 1 })
}

import { oneLine } from '@agentdir/kit'
import type { Read, Source } from '../reading'
import { paragraphs, plain, table } from './markdown'
import { OfficeFile, type Tag, within, wordsOf } from './office'

const TITLES = ['title', 'ctrTitle']
/** The number, date, header and footer, which every slide repeats. */
const FURNITURE = ['sldNum', 'dt', 'hdr', 'ftr']

export function read({ bytes }: Source): Read {
  const file = new OfficeFile(bytes)
  const { main } = file
  const links = file.links(main)
  const slides = [...file.tags(main, 'sldId')].flatMap(
    ({ attributes }) => links.get(attributes.link ?? '')?.path ?? [],
  )
  return { text: paragraphs(slides.map((path, index) => slideOf(file, path, index + 1))) }
}

function slideOf(file: OfficeFile, path: string, number: number): string {
  const shapes = [...file.tags(path, 'sp', 'tbl')]
  const titleShape = shapes.find((shape) => TITLES.includes(roleOf(shape)))
  const title = titleShape ? oneLine(linesOf(titleShape)) : ''
  const diagrams = [...file.links(path).values()]
    .filter(({ type }) => type === 'diagramData')
    .flatMap((diagram) => [...file.tags(diagram.path, 'pt')])
  const notes = paragraphs([...file.tags(file.linked(path, 'notesSlide'), 'sp')].map(contentOf))
  const body = paragraphs([
    ...[...shapes, ...diagrams].filter((shape) => shape !== titleShape).map(contentOf),
    notes && `Notes: ${notes}`,
  ])
  return (title || body) && paragraphs([`# Slide ${number}${title && `: ${title}`}`, body])
}

function contentOf(shape: Tag): string {
  if (FURNITURE.includes(roleOf(shape))) return ''
  if (shape.name !== 'tbl') return plain(linesOf(shape))
  return table(within(shape, 'tr').map((row) => within(row, 'tc').map(linesOf)))
}

function roleOf(shape: Tag): string {
  return within(shape, 'ph')[0]?.attributes.type ?? ''
}

function linesOf(shape: Tag): string {
  return within(shape, 'p').map(wordsOf).join('\n').trim()
}

import assert from 'node:assert/strict'
import { loadDirectory } from '@agentdir/directory'
import { tempFolder } from '../../tests/support/files'
import { skillFiles } from './corpus'
import { loopDelay, median, ms, type Row, timed, type Timing } from './row'

const ROUNDS = 5

function loaderOf(count: number) {
  const folder = tempFolder({ 'instructions.md': 'Help.', ...skillFiles(count) })
  return async () => assert.equal((await loadDirectory(folder)).agent?.skills.length, count)
}

export async function measureLoading(): Promise<Row[]> {
  const [loadSmall, loadLarge] = [loaderOf(100), loaderOf(1000)]
  const { p99, max } = await loopDelay(loadLarge)

  const small: Timing[] = []
  const large: Timing[] = []
  for (let round = 0; round < ROUNDS; round++) {
    // Ten in a row, so that both sides meet as many garbage collections and as much other load.
    small.push(
      await timed(async () => {
        for (let count = 0; count < 10; count++) await loadSmall()
      }),
    )
    large.push(await timed(loadLarge))
  }

  const compare = (clock: 'wall' | 'cpu') => {
    const few = median(small.map((each) => each[clock])) / 10
    const many = median(large.map((each) => each[clock]))
    return { ratio: many / few, text: `${(many / few).toFixed(1)}× (${ms(many)}; ${ms(few)})` }
  }
  const { ratio, text } = compare('wall')
  return [
    {
      measure: 'loading 1,000 skills against 100',
      result: text,
      target: 'at most 11×',
      met: ratio <= 11,
    },
    { measure: '  in CPU time', result: compare('cpu').text },
    { measure: '  loop delay in the first load, p99', result: `${ms(p99)} (longest ${ms(max)})` },
  ]
}

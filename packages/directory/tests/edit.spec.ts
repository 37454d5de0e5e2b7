import assert from 'node:assert/strict'
import fc from 'fast-check'
import { editAcl } from '../src/acl/edit'
import { readChoices, writeChoice } from '../src/choices'

const lines = (...all: string[]) => all.join('\n') + '\n'
const read = (text: string) => readChoices(text, 'agent.acl')

describe('editing agent.acl', () => {
  it('writes as a person would, beside what is there', () => {
    let text = lines(
      '# mine',
      'will {',
      '\tnames    = [',
      '\t\t"a", # first',
      '\t\t"b",',
      '\t]',
      '}',
    )
    text = editAcl(text, ['will', 'names'], ['a', 'c'])
    text = editAcl(text, ['will', 'settle'], '2s')
    text = editAcl(text, ['budget', 'money', 'CNY', 'agent'], 0.5)
    const will = ['will {', '\tnames    = [', '\t\t"a", # first', '\t  "c",', '\t]']
    const budget = ['budget {', '  money {', '    CNY {', '      agent = 0.5', '    }', '  }', '}']
    assert.equal(text, lines('# mine', ...will, '\tsettle   = "2s"', '}', '', ...budget))
  })

  it('keeps the settings of a block that is switched off', async () => {
    const on = lines('reminders {', '  per_member = 2 # few', '}')
    const off = writeChoice(on, 'reminders', false)
    assert.equal((await read(off)).values.reminders, undefined)
    assert.equal(writeChoice(off, 'reminders', true), on)
  })

  it('tells each problem of one line by its own setting', async () => {
    const { values, problems } = await read(
      'agent { model = env("M") timezone = "Mars" tool_budget = 3 } moderation { unattended {} }',
    )
    assert.equal(values['agent.model'], undefined)
    assert.deepEqual(
      Object.entries(problems).map(([key, { code }]) => `${key} ${code}`),
      [
        'agent.model setting.env-not-allowed',
        'agent.timezone setting.timezone',
        'moderation.unattended.actions setting.missing',
        'moderation.unattended.per_hour setting.missing',
      ],
    )
  })

  it('changes only the value that is set, in any layout', async () => {
    const gap = fc.constantFrom(' ', '  ', '\n', '\n\t', ' # note\n', '\n// note }\n', ', ', '\n\n')
    const written = fc.constantFrom(
      ...[
        '1',
        '"x"',
        "'y # z'",
        'true',
        'null',
        'bare',
        'env("A")',
        '[]',
        '["a","b"]',
        '{ q = 1 }',
      ],
      ...['[ # note\n"a", # note\n  "b"\n]', '["b",\n"a"]', 'env( # note\n"A")', '\n 2'],
    )
    const name = fc.constantFrom('a', 'b', 'c')
    const many = (item: fc.Arbitrary<string>) =>
      fc.array(fc.tuple(item, gap), { maxLength: 4 }).map((all) => all.flat().join(''))
    const attribute = fc.tuple(name, fc.constantFrom('=', ' = ', ': '), written)
    const attributes = many(attribute.map((parts) => parts.join('')))
    const nested = fc.tuple(fc.constantFrom('n {', 'n = {', 'm {'), attributes)
    const inside = many(
      fc.oneof(
        attributes,
        nested.map(([open, it]) => `${open}${it}}`),
      ),
    )
    const block = fc.tuple(fc.constantFrom('will', 'budget', 'scripts "s"'), inside)
    const file = many(block.map(([kind, it]) => `${kind} {${it}}`))
    const typed = fc.string({ unit: fc.constantFrom(...'ab"\'\\n${}#/\n\r\t 骰“😀\u2028') })
    const list = fc.array(fc.oneof(name, typed), { maxLength: 3 })
    const value = fc.oneof(typed, list, fc.nat(), fc.boolean(), fc.constant(undefined))
    const key = fc.tuple(fc.constantFrom('will', 'will.n', 'replies'), name)

    const property = fc.asyncProperty(
      file,
      fc.boolean(),
      key,
      value,
      async (lf, crlf, path, to) => {
        const before = crlf ? `\r\n${lf.replaceAll('\n', '\r\n')}` : lf
        const after = writeChoice(before, path.join('.'), to)
        const [was, is] = [await read(before), await read(after)]
        assert.deepEqual([was.mistakes, is.mistakes], [[], []])
        assert.deepEqual(is.values[path.join('.')], to && typeof to === 'object' ? [...to] : to)

        const others = (values: object) =>
          Object.entries(values).filter(([it]) => !`${it}.`.startsWith(`${path.join('.')}.`))
        assert.deepEqual(
          Object.fromEntries(others(is.values)),
          Object.fromEntries(others(was.values)),
        )
        assert.deepEqual(after.match(/note|scripts "s"/g), before.match(/note|scripts "s"/g))
        assert.doesNotMatch(after, crlf ? /(?<!\r)\n/ : /\r/)
      },
    )
    await fc.assert(property, { seed: 24, numRuns: 400 })
  })
})

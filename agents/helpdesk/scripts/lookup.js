import { allQuestions, related } from '../builtins/questions.mjs'

const MAX_OF_EACH_KIND = 3

export async function run(ctx, { query }) {
  const entries = related(await allQuestions(ctx.state), query)
  const answered = entries.filter((entry) => entry.answer).slice(0, MAX_OF_EACH_KIND)
  const open = entries.filter((entry) => !entry.answer).slice(0, MAX_OF_EACH_KIND)

  const { exitCode, output, metadata } = await ctx.tool('search', {
    query,
    limit: MAX_OF_EACH_KIND,
  })
  if (exitCode !== 0) throw new Error(`文档暂时查不了：${output}`)

  const found = [...answered.map(showAnswer), ...metadata.passages.map(showPassage)]
  if (found.length === 0) found.push('资料里没有查到，可以换个说法再试。')
  const waiting = open.map(({ number, question }) => `还在等管理员回答：#${number} ${question}`)
  return [...found, ...waiting].join('\n\n')
}

function showAnswer({ number, question, answer }) {
  return `问：${question}\n答：${answer}\n出处：管理员补充 #${number}`
}

function showPassage({ text, headings, file }) {
  // Markdown 的标题里已经有文档名，PDF 和表格的标题只是页码或工作表。
  const name = file.endsWith('.md') && headings.length > 0 ? [] : [file.split('/').at(-1)]
  return `${text}\n出处：${[...name, ...headings].join(' > ')}`
}

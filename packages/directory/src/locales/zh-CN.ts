import type { enUS } from './en-US'

export const zhCN: typeof enUS = {
  'severity.error': '错误',
  'severity.warning': '警告',
  'sticker.not-picture':
    '这不是 PNG、JPEG、GIF 或 WebP 图片，不能作为表情包。请转换格式，或把它移出 stickers/。',
  'sticker.too-large': '表情包最大 {limit}，这一张不会被使用。请把它缩小。',
  'sticker.bad-line': '这一行不会被使用。请写成“名字: 描述”。',
  'sticker.unknown': '没有名为“{name}”的表情包。',

  'note.suggestion': '是不是想写“{suggestion}”？',
  'note.kept-previous': '重启之前继续使用上一个版本。',
  'note.ignored-block': '改正之前，此块不会生效。',
  'note.ignored-setting': '改正之前，此设置会被忽略。',

  'folder.missing': '找不到文件夹 {path}，请检查路径。',
  'folder.is-file': '{path} 是一个文件，请改为 instructions.md 所在的文件夹。',
  'folder.too-many': '文件和文件夹的总数超过了 {limit} 个，请移走智能体用不到的内容。',
  'folder.too-deep': '文件夹嵌套超过了 {limit} 层，请把它移到更浅的位置。',
  'folder.too-much':
    '此文件夹最多容纳 {limit} 项，合计不超过 {size}。请删去一些，或拆成多个智能体。',

  'file.missing': '此文件或它链接到的文件不存在，请恢复文件或删除链接。',
  'file.outside': '此链接指向智能体文件夹之外，不会被读取。请改为把文件复制进来。',
  'file.links-to-hidden': '此链接指向隐藏的文件，已略过。请改为把文件复制过来。',
  'file.loop': '此链接形成了循环，请删除它。',
  'file.not-regular': '这不是普通文件，不会被读取。请换成普通文件。',
  'file.unreadable': '无法读取（{reason}）。请检查权限，并确认没有被其他程序占用。',
  'file.not-text':
    '此文件不是文本、内容不完整，或是不带 BOM 的 UTF-16。请另存为 UTF-8 编码的纯文本。',
  'file.too-large': '此文件超过了 {limit} 的上限，请精简，或把一部分移到别的文件。',
  'file.empty': '此文件是空的，请写入内容并保存。',
  'file.shadowed': '已使用 {used}，此文件被忽略。请只保留一个。',
  'file.same-name': '{used} 已经使用了名称“{name}”，此文件被忽略。请给其中一个改名。',
  'file.more-problems': '此文件还有更多问题没有列出，请先修正已列出的，再重新检查。',
  'file.misnamed': '由于名称不对，这里的内容不会被加载。',

  'instructions.missing': '缺少说明文件。请创建 instructions.md，写入人设和规则。',
  'instructions.misnamed': '缺少说明文件。请把 {found} 改名为 instructions.md。',
  'instructions.nested':
    '缺少说明文件，但找到了 {found}。请使用里面那层文件夹，或把其中的文件移到上一层。',

  'front-matter.code':
    '用“{language}”写的文件头是代码，不会被执行，因此此文件没有加载。请以单独的 --- 开头并使用 YAML。',
  'front-matter.unreadable': '文件头里没有任何字段。请在两行 --- 之间写 `name: dice` 这样的行。',
  'front-matter.too-large': '文件头超过了 {lines} 行或 {size}，请把内容移到结尾的 --- 之后。',
  'front-matter.no-opening': '文件头缺少起始行，请在此行上方加一行 ---。',
  'front-matter.no-closing': '文件头缺少结束行，请在此行下方加一行 ---。',
  'front-matter.not-first': '文件头应当在最前面，请把这行 --- 放到文件的第一行。',
  'front-matter.dash': '此行用的是破折号或全角横线，请写成 ---。',
  'front-matter.repaired': 'YAML 无法按原样读取此字段，已按纯文本处理。请写成：{clean}',

  'document.scanned':
    '这个 PDF 只有图片、没有文字，多半是扫描件。请先做文字识别（OCR），或改用生成它的原始文件。',
  'document.blank-pages':
    '这些页没有文字，未被读取：{pages}。如果它们是扫描页，请先对文件做文字识别（OCR）。',
  'document.password': '这个文件有密码保护。请另存一份没有密码的副本。',
  'document.old-format':
    '这是旧版 Office 或 WPS 格式。请打开它并另存为 .docx、.xlsx 或 .pptx；只改文件名没有用。',
  'document.damaged':
    '这个文件已损坏，或内容与扩展名不符（{detail}）。请用对应的程序打开并重新保存。',
  'document.not-text':
    '这个文件不是文本，或内容不完整，因此不会被搜索。请另存为 UTF-8，或改回它原来的扩展名，例如 .docx。',
  'document.empty': '这个文件里没有文字，而图片不会被读取。请把内容写成文字。',
  'document.too-large': '这个文件超过了 {limit} MiB。请拆分它，或去掉图片后另存。',
  'document.too-long': '这个文件的文字超过了 {limit} MiB。请拆分它。',
  'document.too-slow': '读取这个文件超过了 {limit} 秒。请拆分它。',
  'document.too-heavy': '读取这个文件需要超过 {limit} MiB 的内存。请拆分它。',
  'document.unknown-kind':
    '不支持读取这类文件。请另存为 Markdown、纯文本、PDF、DOCX、XLSX、PPTX、CSV、HTML 或 JSON。',
  'document.no-room':
    '知识文件的文字合计超过了 {limit} MiB，因此不会搜索这个文件。请移除一些文件。',
  'document.more': '另有 {count} 个 {extension} 文件也是如此。',
  'document.failed': '读取这个文件时被中断（{detail}）。请确认文件能打开、内存充足，然后重试。',

  'lore.no-keys': '“keys”是空的，此文件只能被搜索到。请写上关键词，例如：keys: [灯塔, 守塔人]',
  'lore.no-text': '关键词没有可带入的正文。请把正文写在结尾的 --- 之后。',
  'lore.not-number': '“{key}”必须是数字，例如 100。',
  'lore.repaired':
    '“{key}”不是有效的 YAML，已读作 {keys}。请写成 {key}: ["甲", "乙"]，下一个字段要顶格写成“名称: 值”。',
  'lore.pattern': '关键词 {key} 按原样匹配，不会当作正则表达式。请改为逐个列出词语。',
  'lore.too-long':
    '此条目约有 {tokens} 个 token，而每轮的设定预算是 {limit}，关键词永远无法带入它。请拆分，或在 agent.acl 中写 knowledge { lore_tokens = {tokens} }。',
  'lore.constant':
    '常驻条目合计超过 {limit}，此条目只能被搜索到。请缩短它们，或把一部分改为关键词触发。',
  'lore.too-much': '带关键词的文件合计超过 {limit}，此文件的关键词不起作用。请删去一些。',

  'skill.extension':
    '此文件没有加载：技能应是 .md 文件，或含有 SKILL.md 的文件夹。请改名、解压或移走。',
  'skill.no-manifest':
    '所在文件夹没有 SKILL.md，此文件没有加载。请添加 SKILL.md，或在此文件的文件头里写上 name。',
  'skill.no-body': '此技能的文件头之后没有正文，因此没有加载。请在结尾的 --- 之后写上内容。',
  'skill.no-description':
    '此技能没有描述，已用正文第一行代替。请在文件头里加上 `description: 何时使用`。',
  'skill.too-long': '{key} 超过了 {limit} 个字符，而每次请求都会发送它。请精简。',
  'skill.other-name': '此技能以“{name}”加载，但文件夹名是“{folder}”。请改成一致。',
  'skill.needs-shell':
    '此技能似乎需要命令行，而智能体没有命令行。若确实需要，请把这些步骤改写为模块、脚本或 MCP 服务。',
  'skill.needs-python':
    '此技能似乎需要 Python，而智能体无法运行 Python。若确实需要，请用 JavaScript 改写这些步骤，或改用 MCP 服务。',
  'skill.needs-tool':
    '此技能用到了工具“{tool}”，但智能体没有它。请在 agent.acl 中添加，或修改技能。',

  'code.syntax': '代码有语法错误：{reason}。请改正，并留意未闭合的括号和全角标点。',
  'builtin.extension': '此文件没有加载：模块的文件名应以 .mjs、.js 或 .ts 结尾。请改名或移走。',
  'builtin.typescript': '这个模块是用 TypeScript 写的。请把扩展名改为 .ts。',
  'builtin.failed': '这个模块无法加载：{reason}。请修正，或把这部分操作移到函数里。',
  'builtin.no-summary':
    '这个模块没有 summary，模型只能看到它的名字。请加上 `export const summary = "它的用途"`。',
  'builtin.no-exports':
    '此模块没有导出任何内容，因此没有加载。请使用 `export`（如 `export const summary = "…"`），而不是 `module.exports`。',

  'acl.full-width': '{found} 是全角（中文）字符，请切换到英文输入，改为 {plain}。',
  'acl.unclosed-string':
    '这段文本缺少结尾的引号，请在同一行内闭合；换行写作 \\n，反斜杠写作 \\\\。',
  'acl.unclosed': '这个 {opener} 没有闭合，请补上 {closer}。',
  'acl.needs-quotes': '`{found}` 需要加引号，请把整个名称或值放在一对英文双引号中。',
  'acl.bad-number': '`{found}` 不是数字。数字请写成 1000 这样，文本请加引号。',
  'acl.stray': '`{found}` 在这里没有意义：ACL 没有运算符。请删除它，或放进引号里。',
  'acl.heredoc': 'ACL 不支持 heredoc。请把文本写在同一行的引号里，用 \\n 表示换行。',
  'acl.block-comment': 'ACL 不支持块注释，请在每行注释前加 #。',
  'acl.expected-name':
    '此处应是名称，却遇到了 `{found}`。请写成 `名称 = 值` 或 `名称 { … }`，并检查前面的引号和括号。',
  'acl.expected-value':
    '此处应是值，却遇到了 `{found}`。请写带引号的文本、数字、true、false、[ … ] 或 { … }。',
  'acl.incomplete': '`{name}` 后面既没有 = 也没有 {，请补上；含空格的文本和块的名称需要加引号。',
  'acl.no-value': '`{name}` 没有值，请在 = 后面写上。',
  'acl.ends-early': '文件在一个值的中间结束了，请补全。',
  'acl.too-deep': '括号嵌套超过了 {limit} 层，请减少层数。',
  'acl.emptied': '此文件变成了空文件。若要清除全部设置，请删除它，或只留下 `agent {}`。',

  'block.needs-name': '此块需要恰好一个名称，例如 `{kind} "name" { … }`。',
  'block.same-name': '已经有名为“{name}”的 {kind} 块，请给其中一个改名。',
  'block.repeated': '只有第一个 {kind} 块会生效，请把这些设置并入其中。',
  'block.too-many': '{kind} 超过了 {limit} 个，请删去一些，或拆成多个智能体。',
  'older.no-front-matter':
    '此文件没有文件头，因此没有声明任何内容。请加上含 `kind`（工具）或 `cron`（定时任务）的文件头，或移走它。',

  'setting.unknown': '“{key}”不是这里可用的名称，已忽略。请改正或删除。',
  'setting.inactive': '当前版本不会执行“{key}”，请不要依赖它。',
  'setting.near-permissions':
    '“{key}”看起来是权限规则，但这样写不会生效。请在其他块之外写 `permissions "工具名" { … }`。',
  'setting.outside-block':
    '“{key}”不在任何块里，不会生效。请把它移入 `agent { … }` 等块中；块名后面不写 =。',
  'setting.repeated': '“{key}”设置了多次，以最后一次为准。请只保留一个。',
  'setting.missing': '缺少必填的“{key}”。请加上，值可以写成 {example} 这样。',
  'setting.blank': '“{key}”是空的，请填写或删除。',
  'setting.not-text': '“{key}”必须是文本，请给值加上引号。',
  'setting.not-texts': '“{key}”必须是由非空文本组成的列表，例如 ["a", "b"]。',
  'setting.not-integer': '“{key}”必须是 {min} 到 {max} 之间的整数。',
  'setting.not-attributes': '“{key}”下面应写属性名和值，与 agent.acl 里的同名块一样。',
  'setting.too-long': '“{key}”最多 {limit} 个字符。',
  'setting.needs-eval':
    '设置了“eval = false”，模型就用不到：{lost}。需要的话请写成脚本，MCP 服务器也可以用“direct”提供。',
  'setting.not-boolean': '“{key}”必须是 true 或 false。',
  'setting.not-choice': '“{key}”必须是以下之一：{choices}。',
  'setting.not-object': '“{key}”必须写成 { 名称 = 值 } 的形式。',
  'setting.not-text-or-env': '“{key}”只能填带引号的文本或 env("NAME")。',
  'setting.env-not-allowed': '“{key}”不能使用 env()，请直接写出值。',
  'setting.env-default': 'env() 不支持默认值，只有第一个参数有效。请删除其余参数。',
  'setting.timezone':
    '“{zone}”不是时区。请使用 IANA 名称，例如北京时间写 Asia/Shanghai，或写 UTC。',
  'setting.unknown-tool': '智能体没有工具“{tool}”，请改正或删除。',
  'setting.not-allowed': '此块中不能写“{key}”，只能写：{choices}。',
  'setting.no-hosts':
    '智能体没有申请任何主机，工具“http”无法访问任何地址。请加上 `http "api.example.com" {}` 这样的块。',
  'setting.no-commands':
    '智能体没有申请任何指令，工具“command”无法运行任何指令。请加上 `uses { commands = ["echo"] }` 这样的块。',

  'who.empty': '“who”没有列出任何人。若要禁止所有人，请写 "nobody"。',
  'who.unknown':
    '“{value}”不是“who”可用的值。请写 everyone、admin、nobody、schedule、authority:3 或一个用户 ID；与这些词相近的 ID 要在前面加 user:。',

  'setting.not-amount': '“{key}”必须是不小于 0 的数，例如 5 或 0.25。',
  'setting.not-currency':
    '“{key}”不是货币代码。请写三个大写字母，例如：money { CNY { agent = 5 } }',
  'setting.not-duration': '“{key}”必须是时长，例如 "30秒"、"5分钟" 或 "1h30m"。',

  'path.missing': '文件“{path}”不存在。请创建它，或改正路径（从智能体文件夹算起）。',
  'path.saved-as-txt':
    '文件“{path}”被保存成了“{path}.txt”。请在资源管理器中显示文件扩展名，然后去掉 .txt。',
  'path.outside':
    '“{path}”指向智能体文件夹之外。请把文件放进来，并使用不含“..”、也不经由外部链接的相对路径。',
  'path.backslash': '“{key}”中的反斜杠被当成了 \\n、\\r 或 \\t。请改用 / 分隔路径。',

  'script.no-run': '此脚本没有定义 run，请把代码放进 `async function run(ctx, inputs) { … }`。',

  'schedule.two-tasks': '此块只能有“prompt”或“script”之一，请删除一个。',
  'schedule.no-script': '没有名为“{script}”的脚本，请填写某个 scripts 块的名称。',
  'schedule.no-body': '此定时任务没有提示内容，请写在文件头之后。',
  'cron.field-count':
    'cron 应有五段（分 时 日 月 周），或在最前面加上秒共六段，而这里有 {count} 段。每天 09:00 写作 "0 9 * * *"。',
  'cron.bad-field':
    'cron 的这一段不能写“{term}”。请使用 *、{min} 到 {max} 的数字、1-5 这样的递增范围、逗号列表或 */2 这样的步长。',
  'cron.one-value':
    'cron 中的“{term}”只匹配 {value}。若要重复，请写出范围和不超过范围的步长，例如 {value}-{max}/2。',
  'cron.either-day': '此 cron 在日期或星期任一匹配时都会运行。若只想按其中一个，请把另一个写成 *。',
  'cron.too-often':
    '六段 cron 的第一段是秒，因此它每分钟会运行多次。请去掉这一段，或只写一个数字。',
  'cron.never': '此 cron 指定的日期永远不会到来，请检查日和月。',
}

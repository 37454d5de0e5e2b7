/** Each message says what is wrong, then how to put it right. `{name}` is a parameter. */
export const enUS = {
  'severity.error': 'error',
  'severity.warning': 'warning',
  'sticker.not-picture':
    'This is not a PNG, JPEG, GIF or WebP picture, so it is no sticker. Convert it, or move it out of stickers/.',
  'sticker.too-large':
    'A sticker may have at most {limit}, so this one is not used. Scale it down.',
  'sticker.bad-line': 'This line is not used. Write it as "name: description".',
  'sticker.unknown': 'There is no sticker named "{name}".',

  'note.suggestion': 'Did you mean "{suggestion}"?',
  'note.kept-previous': 'The previous version stays in use until a restart.',
  'note.ignored-block': 'Until then, this block is switched off.',
  'note.ignored-setting': 'Until then, this setting is ignored.',

  'folder.missing': 'There is no folder at {path}. Check the path.',
  'folder.is-file': '{path} is a file. Give the folder that holds instructions.md.',
  'folder.too-many':
    'The folder holds more than {limit} files and folders. Move out what the agent does not need.',
  'folder.too-deep': 'Folders are nested more than {limit} deep. Move this one up.',
  'folder.too-much':
    'This folder may hold {limit} items and {size} in all. Remove some, or split the agent.',

  'file.missing':
    'This file, or the file it links to, does not exist. Restore it, or remove the link.',
  'file.outside':
    "This link leads outside the agent's folder, so it is not read. Put a copy here instead.",
  'file.links-to-hidden':
    'This link leads to a hidden file, so it is left out. Put a copy here instead.',
  'file.loop': 'This link leads back to itself. Remove it.',
  'file.not-regular': 'This is not an ordinary file, so it is not read. Replace it with one.',
  'file.unreadable':
    'This cannot be read ({reason}). Check its permissions, and that no other program has locked it.',
  'file.not-text':
    'This file is not text, is cut short, or is UTF-16 without a byte order mark. Save it as plain text with the encoding UTF-8.',
  'file.too-large':
    'This file is larger than the limit of {limit}. Shorten it, or move part of it to another file.',
  'file.empty': 'This file is empty. Write its content and save it.',
  'file.shadowed': 'This file is ignored, because {used} is used. Keep only one of them.',
  'file.same-name':
    'This file is ignored, because {used} already has the name "{name}". Rename one of them.',
  'file.more-problems': 'This file has more problems than are listed. Fix those, and check again.',
  'file.misnamed': 'Nothing is loaded from here, because of the name.',

  'instructions.missing':
    'The agent has no instructions. Create instructions.md, and write its persona and rules there.',
  'instructions.misnamed': 'The agent has no instructions. Rename {found} to instructions.md.',
  'instructions.nested':
    'The agent has no instructions, but there is {found}. Use that inner folder, or move its files up.',

  'front-matter.code':
    'Front matter in "{language}" is code, and is never run, so this file is not loaded. Start it with a plain --- and write YAML.',
  'front-matter.unreadable':
    'The front matter has no fields. Between the two --- lines, write lines such as `name: dice`.',
  'front-matter.too-large':
    'The front matter is longer than {lines} lines or {size}. Move the text below the closing ---.',
  'front-matter.no-opening': 'The front matter lacks its opening line. Add --- above this line.',
  'front-matter.no-closing': 'The front matter lacks its closing line. Add --- below this line.',
  'front-matter.not-first':
    'The front matter should come first. Make this --- the first line of the file.',
  'front-matter.dash': 'This line has dashes instead of hyphens. Write ---.',
  'front-matter.repaired':
    'YAML would not read this field as typed, so it was taken as text. Write it as: {clean}',

  'document.scanned':
    'This PDF has pictures but no text, as a scan does. Run text recognition (OCR) on it, or use the file that it was made from.',
  'document.blank-pages':
    'These pages have no text and were not read: {pages}. If they are scans, run text recognition (OCR) on the file.',
  'document.password': 'This file is locked with a password. Save a copy without one.',
  'document.old-format':
    'This file is in an old format of Office or WPS. Open it, and save it as .docx, .xlsx or .pptx; a new name is not enough.',
  'document.damaged':
    'This file is damaged, or is not what its name says ({detail}). Open it in its own program, and save it again.',
  'document.not-text':
    'This file is not text, or is cut short, so it is not searched. Save it as UTF-8, or give it back its own extension, such as .docx.',
  'document.empty':
    'This file has no text, and pictures are not read. Write down what it should say.',
  'document.too-large':
    'This file is larger than {limit} MiB. Split it, or save it without pictures.',
  'document.too-long': 'This file has more than {limit} MiB of text. Split it.',
  'document.too-slow': 'Reading this file took more than {limit} seconds. Split it.',
  'document.too-heavy': 'Reading this file needs more than {limit} MiB of memory. Split it.',
  'document.unknown-kind':
    'Files of this kind are not read. Save it as Markdown, text, PDF, DOCX, XLSX, PPTX, CSV, HTML or JSON.',
  'document.no-room':
    'The knowledge files together have more than {limit} MiB of text, so this one is not searched. Remove some.',
  'document.more': 'The same holds for {count} more {extension} files.',
  'document.failed':
    'Reading this file was cut short ({detail}). See that it can be opened and that memory is free, then try again.',

  'lore.no-keys':
    '"keys" is empty, so this file is only found by searching. Write keys such as: keys: [lighthouse, lamp]',
  'lore.no-text': 'There is no text for the keys to bring. Write it below the closing ---.',
  'lore.not-number': '"{key}" must be a number, such as 100.',
  'lore.repaired':
    '"{key}" is not valid YAML, and was read as {keys}. Write it as {key}: ["a", "b"], and begin the next field at the start of a line, as name: value.',
  'lore.pattern':
    'The key {key} is matched as written, and not as a regular expression. List the words instead.',
  'lore.too-long':
    'This entry has about {tokens} tokens, and a turn has {limit} for lore, so its keys never bring it. Split it, or write knowledge { lore_tokens = {tokens} } in agent.acl.',
  'lore.constant':
    'The constant entries together exceed {limit}, so this one is only found by searching. Shorten them, or give some of them keys instead.',
  'lore.too-much':
    'The files with keys together exceed {limit}, so the keys of this one have no effect. Remove some.',

  'skill.extension':
    'This file is not loaded: a skill is a .md file, or a folder that holds SKILL.md. Rename, unpack or move it.',
  'skill.no-manifest':
    'This file is not loaded, because its folder has no SKILL.md. Add one, or give this file front matter with a name.',
  'skill.no-body':
    'This skill has nothing below its front matter, so it is not loaded. Write its instructions after the closing ---.',
  'skill.no-description':
    'This skill has no description, so its first line is used. Add front matter with `description: when to use it`.',
  'skill.too-long':
    'The {key} is longer than {limit} characters, and is sent with every request. Shorten it.',
  'skill.other-name':
    'The skill is loaded as "{name}", but its folder is "{folder}". Give both the same name.',
  'skill.needs-shell':
    'This skill seems to need a shell, which agents do not have. If it does, move those steps to a builtin, a script or an MCP server.',
  'skill.needs-python':
    'This skill seems to need Python, which agents cannot run. If it does, rewrite those steps in JavaScript, or use an MCP server.',
  'skill.needs-tool':
    'This skill names the tool "{tool}", which the agent lacks. Add it in agent.acl, or edit the skill.',

  'code.syntax':
    'This code has a syntax error: {reason}. Correct it, and look for unclosed brackets and full-width punctuation.',
  'builtin.extension':
    "This file is not loaded: a builtin's name ends in .mjs, .js or .ts. Rename or move it.",
  'builtin.typescript': 'This module is written in TypeScript. Rename it to end in .ts.',
  'builtin.failed':
    'This module fails when it is imported: {reason}. Correct it, or move that work into a function.',
  'builtin.no-summary':
    'This module has no summary, so the model sees only its name. Add `export const summary = "what it is for"`.',
  'builtin.no-exports':
    'This module exports nothing, so it is not loaded. Use `export`, as in `export const summary = "…"`, not `module.exports`.',

  'acl.full-width':
    '{found} is a full-width or typographic character. Switch to English input and type {plain} instead.',
  'acl.unclosed-string':
    'This text has no closing quote. Close it on the same line; write \\n for a line break and \\\\ for a backslash.',
  'acl.unclosed': 'This {opener} is never closed. Add the missing {closer}.',
  'acl.needs-quotes': '`{found}` needs quotes. Put the whole name or value between " and ".',
  'acl.bad-number':
    '`{found}` is not a number. Write plain digits, such as 1000, or put text in quotes.',
  'acl.stray':
    '`{found}` has no meaning here: ACL has no operators. Remove it, or put it in quotes.',
  'acl.heredoc':
    'ACL has no heredocs. Write the text in quotes on one line, with \\n for line breaks.',
  'acl.block-comment': 'ACL has no block comments. Start each line of the comment with #.',
  'acl.expected-name':
    'Found `{found}` where a name should be. Write `name = value` or `name { … }`, and check the quotes and brackets before it.',
  'acl.expected-value':
    'Found `{found}` where a value should be. Write text in quotes, a number, true, false, [ … ] or { … }.',
  'acl.incomplete':
    "`{name}` is followed by neither = nor {. Add the one that is missing; text with spaces, and a block's name, need quotes.",
  'acl.no-value': '`{name}` has no value. Write one after the =.',
  'acl.ends-early': 'The file ends in the middle of a value. Finish it.',
  'acl.too-deep': 'Brackets are nested more than {limit} deep. Flatten them.',
  'acl.emptied':
    'This file has become empty. To drop all settings, delete it or leave `agent {}` in it.',

  'block.needs-name': 'This block needs exactly one name, as in `{kind} "name" { … }`.',
  'block.same-name': 'There is already a {kind} block named "{name}". Rename one of them.',
  'block.repeated': 'Only the first {kind} block is used. Move these settings into it.',
  'block.too-many': 'There are more than {limit} {kind}. Remove some, or split the agent.',
  'older.no-front-matter':
    'This file has no front matter, so it declares nothing. Add one with `kind` (a tool) or `cron` (a schedule), or move the file.',

  'setting.unknown': '"{key}" is not a known name here, and is ignored. Correct or remove it.',
  'setting.inactive': 'This version does not act on "{key}", so do not rely on it.',
  'setting.near-permissions':
    '"{key}" looks like a permission rule that would be ignored. Write `permissions "tool" { … }`, outside any other block.',
  'setting.outside-block':
    '"{key}" is outside any block, and has no effect. Move it into one, such as `agent { … }`; a block has no = after its name.',
  'setting.repeated': '"{key}" is set more than once, and the last one is used. Keep only one.',
  'setting.missing': '"{key}" is required. Add it, with a value such as {example}.',
  'setting.blank': '"{key}" is empty. Give it a value, or remove it.',
  'setting.not-text': '"{key}" must be text. Put its value in quotes.',
  'setting.not-texts': '"{key}" must be a list of texts, none of them empty, such as ["a", "b"].',
  'setting.not-integer': '"{key}" must be a whole number from {min} to {max}.',
  'setting.not-attributes':
    '"{key}" must hold names with their values, as its block in agent.acl does.',
  'setting.too-long': '"{key}" may have {limit} characters at most.',
  'setting.needs-eval':
    'With "eval = false" the model cannot use: {lost}. Offer what it needs through a script, or through "direct" for an MCP server.',
  'setting.not-boolean': '"{key}" must be true or false.',
  'setting.not-choice': '"{key}" must be one of: {choices}.',
  'setting.not-object': '"{key}" must have the form { name = value }.',
  'setting.not-text-or-env': '"{key}" takes text in quotes, or env("NAME").',
  'setting.env-not-allowed': 'env() cannot be used for "{key}". Write the value itself.',
  'setting.env-default':
    'env() has no default value, so only its first argument counts. Remove the others.',
  'setting.timezone':
    '"{zone}" is not a time zone. Use an IANA name, such as Asia/Shanghai for China, or UTC.',
  'setting.unknown-tool': 'The agent has no tool "{tool}". Correct or remove it.',
  'setting.not-allowed': '"{key}" is not allowed in this block, which takes only: {choices}.',
  'setting.no-hosts':
    'The tool "http" can reach nothing, as the agent asks for no host. Add a block such as `http "api.example.com" {}`.',
  'setting.no-commands':
    'The tool "command" can run nothing, as the agent asks for no command. Add a block such as `uses { commands = ["echo"] }`.',

  'who.empty': '"who" names no one. To refuse everyone, write "nobody".',
  'who.unknown':
    '"{value}" is not a value for "who". Write everyone, admin, nobody, schedule, authority:3 or one user id; an id that looks like these needs user: before it.',

  'setting.not-amount': '"{key}" must be a number of 0 or more, such as 5 or 0.25.',
  'setting.not-currency':
    '"{key}" is not a currency. Write three capital letters, as in: money { CNY { agent = 5 } }',
  'setting.not-duration': '"{key}" must be a length of time, such as "30s", "5m" or "1h30m".',

  'path.missing':
    'The file "{path}" does not exist. Create it, or correct the path, which starts at the agent\'s folder.',
  'path.saved-as-txt':
    'The file "{path}" was saved as "{path}.txt". Show file name extensions in Explorer, and remove the .txt.',
  'path.outside':
    '"{path}" leads outside the agent\'s folder. Put the file inside, and use a relative path with no ".." and no link that leaves it.',
  'path.backslash':
    'A backslash in "{key}" was read as \\n, \\r or \\t. Write the path with / instead.',

  'script.no-run':
    'This script does not define run. Put its code in `async function run(ctx, inputs) { … }`.',

  'schedule.two-tasks': 'This block takes either "prompt" or "script". Remove one.',
  'schedule.no-script': 'There is no script named "{script}". Use the name of a scripts block.',
  'schedule.no-body': 'This schedule has no prompt. Write it below the front matter.',
  'cron.field-count':
    'A cron has five fields (minute hour day month weekday), or six with seconds first, not {count}. For 09:00 daily, write "0 9 * * *".',
  'cron.bad-field':
    'The cron cannot have "{term}" there. Use *, numbers from {min} to {max}, rising ranges such as 1-5, lists with commas, or steps such as */2.',
  'cron.one-value':
    'In the cron, "{term}" matches only {value}. To repeat, give a range and a step that fits in it, such as {value}-{max}/2.',
  'cron.either-day':
    'This cron runs when either the day or the weekday matches. To use only one, set the other to *.',
  'cron.too-often':
    'This cron runs more than once a minute, because the first of six fields is seconds. Remove that field, or make it one number.',
  'cron.never': 'This cron names a date that never comes. Check its day and month.',
}

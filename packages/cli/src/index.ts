import { Command, CommanderError } from 'commander'
import { printError } from './failure'
import { version } from './installation'
import { text } from './messages'
import {
  localize,
  notEmpty,
  parsePort,
  parseRepeat,
  parseTime,
  printMistake,
  UsageError,
} from './usage'

const DEFAULT_BOT_FOLDER = 'bot'
const EXIT_USAGE = 2

const program = localize(new Command('agentdir'))
  .description(text('help.program'))
  .version(version, '-v, --version', text('help.version'))

/** A command whose argument is an agent's folder. */
function agentCommand(name: string, description: string): Command {
  return program
    .command(name)
    .description(description)
    .argument('<dir>', text('help.agent-dir'), notEmpty('<dir>'))
}

/** A command that works on a bot's folder. */
function botCommand(name: string, description: string): Command {
  const help = text('help.dir', { dir: DEFAULT_BOT_FOLDER })
  return program
    .command(name)
    .description(description)
    .option('--dir <dir>', help, notEmpty('--dir'), DEFAULT_BOT_FOLDER)
}

// Each command is loaded on demand and resolves to its exit code. That keeps Koishi out of
// `--help`, and out of the process that only watches over the bot.

botCommand('start', text('help.start'))
  .option('--host <host>', text('help.host'), notEmpty('--host'))
  .option('--port <port>', text('help.port'), parsePort)
  .option('--use-snapshot', text('help.use-snapshot'))
  .action(async (options) => {
    const { start } = await import('./start')
    process.exitCode = await start(options)
  })

botCommand('doctor', text('doctor.help')).action(async (options) => {
  const { doctor } = await import('./doctor')
  process.exitCode = await doctor(options)
})

botCommand('backup', text('backup.help'))
  .option('--out <file>', text('backup.help-out'), notEmpty('--out'))
  .action(async (options) => {
    const { backup } = await import('./backup')
    process.exitCode = await backup(options)
  })

botCommand('restore', text('restore.help'))
  .argument('<file>', text('restore.help-file'), notEmpty('<file>'))
  .option('--replace', text('restore.help-replace'))
  .action(async (file, options) => {
    const { restore } = await import('./backup')
    process.exitCode = await restore(file, options)
  })

botCommand('rename', text('rename.help'))
  .argument('<agent>', text('rename.help-agent'), notEmpty('<agent>'))
  .argument('<name>', text('rename.help-name'), notEmpty('<name>'))
  .action(async (from, to, options) => {
    const { rename } = await import('./rename')
    process.exitCode = await rename(from, to, options)
  })

program
  .command('new')
  .description(text('help.new'))
  .argument('<dir>', text('help.new-dir'), notEmpty('<dir>'))
  .action(async (dir) => {
    const { newAgent } = await import('./new')
    process.exitCode = await newAgent(dir)
  })

agentCommand('check', text('help.check'))
  .option('--json', text('help.json'))
  .action(async (dir, options) => {
    const { check } = await import('./check')
    process.exitCode = await check(dir, options)
  })

agentCommand('test', text('test.help'))
  .option('--show', text('test.help-show'))
  .option('--live', text('test.help-live'))
  .option('--repeat <times>', text('test.help-repeat'), parseRepeat)
  .option('--trust', text('help.trust'))
  .action(async (dir, options) => {
    const { test } = await import('./test')
    process.exitCode = await test(dir, options)
  })

agentCommand('chat', text('help.chat'))
  .option('--trust', text('help.trust'))
  .action(async (dir, options) => {
    const { chat } = await import('./chat')
    process.exitCode = await chat(dir, options)
  })

agentCommand('schedules', text('help.schedules'))
  .option('--from <time>', text('help.from'), parseTime)
  .option('--to <time>', text('help.to'), parseTime)
  .option('--json', text('help.runs-json'))
  .action(async (dir, options) => {
    const { schedules } = await import('./schedules')
    process.exitCode = await schedules(dir, options)
  })

agentCommand('replay', text('help.replay'))
  .option('--bot <dir>', text('help.replay-bot'), notEmpty('--bot'))
  .option('--agent <name>', text('help.replay-agent'), notEmpty('--agent'))
  .option('--channel <id>', text('help.replay-channel'), notEmpty('--channel'))
  .option('--from <time>', text('help.replay-from'), parseTime)
  .option('--to <time>', text('help.replay-to'), parseTime)
  .option('--all', text('help.replay-all'))
  .option('--json', text('help.replay-json'))
  .action(async (dir, options) => {
    const { replay } = await import('./replay')
    process.exitCode = await replay(dir, options)
  })

program
  .command('import')
  .description(text('help.import'))
  .argument('<file>', text('help.import-file'), notEmpty('<file>'))
  .option('--out <dir>', text('help.out'), notEmpty('--out'))
  .action(async (file, options) => {
    const { importFile } = await import('./import')
    process.exitCode = await importFile(file, options)
  })

program
  .command('install')
  .description(text('sharing.help-install'))
  .argument('<source>', text('sharing.help-source'), notEmpty('<source>'))
  .option('--root <dir>', text('sharing.help-root'), notEmpty('--root'))
  .option('--name <name>', text('sharing.help-name'), notEmpty('--name'))
  .option('--pick <item>', text('sharing.help-pick'), notEmpty('--pick'))
  .option('--update', text('sharing.help-update'))
  .option('--dry-run', text('sharing.help-dry-run'))
  .action(async (source, options) => {
    const { installSource } = await import('./sharing')
    process.exitCode = await installSource(source, options)
  })

agentCommand('export', text('sharing.help-export'))
  .option('--out <file>', text('sharing.help-out'), notEmpty('--out'))
  .action(async (dir, options) => {
    const { exportFolder } = await import('./sharing')
    process.exitCode = await exportFolder(dir, options)
  })

program.parseAsync().catch((error: unknown) => {
  // Commander also throws once it has shown the help or the version.
  if (error instanceof CommanderError && error.exitCode === 0) return
  if (error instanceof CommanderError || error instanceof UsageError) {
    printMistake(error)
    process.exitCode = EXIT_USAGE
  } else {
    printError(error)
    process.exitCode = 1
  }
})

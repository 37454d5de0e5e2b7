import SQLiteDriver from '@minatojs/driver-sqlite'
import { type Context, Logger, type Plugin } from 'koishi'

/** Koishi's loggers are shared by the process, and a bot's log should not list each test's tables. */
class TestDatabase extends SQLiteDriver {
  override start(): Promise<void> {
    this.logger = new Logger('agentdir-test')
    this.logger.level = Logger.ERROR
    return super.start()
  }
}

/** A database for one test. Koishi loads a plain Cordis driver, but its typings do not know that. */
export const database = TestDatabase as unknown as Plugin.Constructor<Context, SQLiteDriver.Config>

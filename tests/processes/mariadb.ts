import { execFileSync, spawn, spawnSync } from 'node:child_process'
import { once } from 'node:events'
import { userInfo } from 'node:os'
import { join } from 'node:path'
import { App } from 'koishi'
import { afterTest } from '../support/cleanup'
import { tempFolder } from '../support/files'
import { freePort } from '../support/site'
import { until } from '../support/wait'
import { MySQLDriver } from './driver'

/** A MariaDB of the test's own on loopback, with the empty database `koishi`. */
export async function startMariaDb() {
  const folder = tempFolder()
  const port = await freePort()
  const common = [
    '--no-defaults',
    `--datadir=${join(folder, 'data')}`,
    `--user=${userInfo().username}`,
  ]
  execFileSync('mariadb-install-db', [...common, '--skip-test-db'], { stdio: 'ignore' })

  const network = [
    '--bind-address=127.0.0.1',
    `--port=${port}`,
    `--socket=${join(folder, 'socket')}`,
  ]
  const server = spawn('mariadbd', [...common, ...network, '--skip-grant-tables'], {
    stdio: 'ignore',
  })
  afterTest(() => server.kill() && once(server, 'exit'))

  const client = [
    '--no-defaults',
    '--host=127.0.0.1',
    `--port=${port}`,
    '--batch',
    '--skip-column-names',
  ]
  await until(() => spawnSync('mariadb', [...client, '-e', 'create database koishi']).status === 0)

  /** The rows of a query, as lists of texts. */
  function query(sql: string) {
    const output = execFileSync('mariadb', [...client, 'koishi', '-e', sql]).toString()
    return output
      .split('\n')
      .filter(Boolean)
      .map((line) => line.split('\t'))
  }
  return { port, query }
}

/** A bare Koishi in the test's own process, with its own connections to that database. */
export async function startAppOn(port: number) {
  const app = new App()
  app.plugin(MySQLDriver, { host: '127.0.0.1', port, user: 'root', database: 'koishi' })
  await app.start()
  afterTest(() => app.stop())
  await until(() => app.get('database'), 'the database')
  return app
}

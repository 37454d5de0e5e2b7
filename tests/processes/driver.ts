// The only version of MySQL's driver that is to be had is older than Minato. This bridges the two.
import MySQLDriver from '@minatojs/driver-mysql'
import { Builder } from '@minatojs/sql-utils'

// It predates this method.
MySQLDriver.prototype.prepareIndexes = async () => undefined

// For the HAVING of a grouped query, it reads a type that the builder no longer notes.
const { suffix } = Builder.prototype
Builder.prototype.suffix = function (modifier) {
  if (modifier.group?.length) Object.assign(this.state, { type: { type: 'boolean' } })
  return suffix.call(this, modifier)
}

export { MySQLDriver }

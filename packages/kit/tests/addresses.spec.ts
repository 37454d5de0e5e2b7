import assert from 'node:assert/strict'
import { objectionTo } from '../src'

describe('the address rule', () => {
  it('lets public addresses through', () => {
    for (const address of ['1.1.1.1', '172.32.0.1', '2606:4700::1111', '::ffff:8.8.8.8']) {
      assert.equal(objectionTo(address, []), undefined, address)
    }
  })

  it('objects to special addresses, however they are spelt', () => {
    const addresses = `0.0.0.0 10.1.2.3 100.64.0.1 127.0.0.2 169.254.1.1 172.16.0.1 192.168.1.1
      192.0.0.1 224.0.0.1 240.0.0.1 255.255.255.255 2130706433 0x7f.1 0177.0.0.1 :: ::1 fe80::1%eth0
      fc00::1 fec0::1 ff02::1 ::ffff:127.0.0.1 ::ffff:a00:1 ::7f00:1 64:ff9b::a00:1 64:ff9b:1::1
      2002:7f00:1:: 2001::1 2001:db8::1 nonsense`
    for (const address of addresses.split(/\s+/)) {
      assert.ok(objectionTo(address, ['example.com']), address)
    }
  })

  it('makes an exception of the granted address alone', () => {
    assert.equal(objectionTo('192.168.1.5', ['192.168.1.5']), undefined)
    assert.equal(objectionTo('fd00:0::1', ['[fd00::1]']), undefined)
    assert.equal(objectionTo('::1', ['localhost']), undefined)
    assert.match(objectionTo('192.168.1.6', ['192.168.1.5', 'localhost']), /private/)
  })

  it("names a proxy's fake-ip mode", () => {
    assert.match(objectionTo('198.19.0.7', []), /Clash.*fake-ip-filter/)
  })
})

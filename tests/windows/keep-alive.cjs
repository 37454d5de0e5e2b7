// Wine 8 lacks the socket option TCP_KEEPALIVE, which Windows has, and so fails every `fetch`.
require('node:net').Socket.prototype.setKeepAlive = function () {
  return this
}

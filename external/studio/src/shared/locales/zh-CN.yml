studio:
  files:
    missing: 请在指令里附上文件，或者引用带文件的那条消息再发指令。
    refused: 这个链接不能打开，请把文件直接发到聊天里。
    large: 文件超过了 {kib} KiB。
    late: 下载超过了 {seconds} 秒，请再试一次。
    status: 文件链接返回了状态码 {status}，可能已经过期，请重新发一次文件。
    redirects: 文件链接的重定向次数太多。
    failed: 文件下载失败，原因见机器人日志。
    unsent: 平台没有接收 {name}，原因见机器人日志。
    unsupported: 这个平台不支持机器人发文件，{name} 没有发出。
  thread:
    busy: 工作室正忙，请稍后再试。
    stopped: 工作室在完成之前被停止了。
    failed: 工作室没能完成这项操作，原因见机器人的日志。

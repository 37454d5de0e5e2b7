errors:
  bad-id: 这不是有效的申请编号。
  trusted: “{agent}”在 trusted 名单中，全部申请都会自动获批。请先把它移出名单。
  not-asked: “{agent}”没有用到变量“{name}”。
  bad-value: 变量值须为一行，长度 1 至 {max} 个字符，且不含控制字符。
  no-earlier: 没有保存“{name}”以前的值。

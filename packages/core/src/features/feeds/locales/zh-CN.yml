agentdir:
  feeds:
    left-out: '[{title}] 有 {count} 条更新没有发到这里，请到原站查看。'
    unapproved: 订阅 {name}：等待批准
    nowhere: 订阅 {name}：没有可以发送的频道，暂不检查
    waiting: 订阅 {name}：尚未检查
    checked: 订阅 {name}：上次检查于 {time}
    failing: ⚠ 订阅 {name}：{time} 检查失败，原因是{problem}。详情见日志。
    causes:
      unset: 没有设置变量 {variable}
      bad-url: 变量 {variable} 不是完整的 http 或 https 地址，或含有用户名和密码
      refused: 它的地址不在公网，也没有以 IP 地址的形式获得批准
      unreachable: 无法连接该网站
      status: 网站返回了状态码 {status}
      busy: 网站要求降低请求频率（429）
      redirects: 网站重定向次数过多，或重定向到了无法使用的地址
      too-large: 订阅源太大
      web-page: 网站返回的是网页，而不是订阅源
      unreadable: 网站返回的内容无法按 RSS、Atom 或 JSON Feed 读取
  log:
    feeds:
      following: '{agent}：已开始关注订阅 {feed}。现有的 {count} 条内容不会发送'
      resurfaced: '{agent}：订阅 {feed} 中重新出现了 {count} 条旧内容，不会发送'
      failed: '{agent}：订阅 {feed} 检查失败：{reason}。之后会继续重试，恢复时会记入日志。'
      recovered: '{agent}：订阅 {feed} 已恢复'

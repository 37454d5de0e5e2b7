title: 智能体
denied:
  log-in: 登录
  retry: 重试
  no-auth:
    title: 此页面需要登录
    text: 此页面可以修改文件和运行代码；没有 auth 插件时，任何能访问控制台的人都能这样做。请启用 auth 插件，或在 agentdir-console 的配置中开启 allowWithoutLogin。
  foreign-origin:
    title: 无法确认此地址属于这个机器人
    text: 免登录时，只能通过 localhost、IP 地址或 server 插件中设置的 selfUrl 使用此页面，以免其他网站借你的浏览器操作机器人。
  unauthorized:
    title: 请以管理员身份登录
    text: 此页面仅供权限等级不低于 4 的用户使用。
login:
  hint: 请在第一个标签页输入用户名（初始为 admin）和密码，再按回车。
  wrong: 用户名或密码错误。
  wait: 密码错误次数过多，请一分钟后再试。

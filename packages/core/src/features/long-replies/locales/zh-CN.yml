agentdir:
  log:
    long-replies:
      split: '{agent} 设置了 long = "{form}"，但 {platform} 上的一条长回复改用普通消息发送。{reason}此提示只出现一次。'
      no-bundles: 只有 OneBot 支持合并转发，这里请改用 "image"。
      refused: 平台没有接受它。
      no-room: 这次回复剩余的消息条数少于图片张数。
      no-font: '这台机器没有能显示这些字符的字体：{detail}。请安装字体，Debian 或 Ubuntu 上可运行 apt install fontconfig fonts-noto-cjk fonts-noto-color-emoji。'
      too-long: 它超过了 {detail} 个字符。
      too-many-pages: 它需要超过 {detail} 张图片。
      too-slow: 没能在 {detail} 秒内画完。
      not-drawn: 'sharp 库无法绘制：{detail}。'

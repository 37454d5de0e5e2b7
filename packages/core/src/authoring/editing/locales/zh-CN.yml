_errors:
  outside: “{path}”不是智能体文件夹内的路径。请写成 skills/dice.md 这样的形式。
  link-outside: “{path}”是一个链接，指向智能体文件夹之外或隐藏文件。
  hidden: 不能在这里编辑“{path}”：以点开头的名称和 node_modules 不会被改动。
  bad-name: '“{path}”不是所有系统都支持的名称。请用 / 分隔文件夹，不要包含 \ < > : " | ? *，不要以点或空格结尾，也不要使用 CON 等保留名。'
  too-long: 名称“{path}”太长了。
  too-deep: 文件夹最多只能嵌套 {limit} 层。
  missing: 找不到“{path}”，它可能已被移动或删除。
  exists: “{path}”已存在。请换一个名称，或先将它重命名。
  other-case: “{path}”与“{other}”只有大小写不同，Windows 和 macOS 会把它们当成同一个。
  under-file: 无法使用“{path}”：路径中有一段是文件，而不是文件夹。
  into-itself: 不能把文件夹“{path}”移到它自己里面。
  not-a-file: “{path}”不是普通文件。
  not-editable: “{path}”不是文本，或者太大，无法在这里编辑。
  not-text: 保存到“{path}”的内容必须是文本。
  too-large: 在这里保存的文件不能超过 {mebibytes} MiB。
  denied: 机器人无权访问“{path}”（{reason}）。请检查权限，以及它是否被其他程序占用。
  full: 磁盘已满，“{path}”未能写入。
  failed: 文件系统拒绝了对“{path}”的操作（{reason}）。
  not-in-trash: 该项目已不在回收站中。
  no-script: 智能体“{agent}”没有名为“{name}”的脚本。
  no-version: “{path}”的这个版本已不再保留。
  too-large-to-send: “{path}”超过了 {mebibytes} MiB，无法在这里上传或下载。

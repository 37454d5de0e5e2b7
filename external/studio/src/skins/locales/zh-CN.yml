commands:
  studio.skin:
    description: 查看皮肤的正面和背面
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      caption: '{name}，第 {revision} 版'
  studio.skin.view:
    description: 查看皮肤的正面和背面
    options:
      name: 有多个皮肤时，指定其中一个
  studio.skin.paint:
    description: 给皮肤的一个面、一个像素或一块矩形上色
    usage: |-
      面写作“部位.层.方向”，* 表示任意。
      部位：head、body、rightArm、leftArm、rightLeg、leftLeg。层：base（内层）、outer（外层）。
      方向：front、back、left、right、top、bottom。左右以角色自身为准。
      x 和 y 从这个面的左上角算起，从 0 开始。
    examples: |-
      studio.skin.paint *Leg.base.* #334488
      studio.skin.paint head.base.front #22aa66 2 4
      studio.skin.paint body.outer.front transparent 3 0 2 12
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      incomplete: '请给出面和颜色；再加 x、y 是画一个像素，再加宽、高是画矩形。例如：studio.skin.paint head.base.front #22aa66 2 4'
      done: '画好了，{name} 现在是第 {revision} 版。'
      unchanged: 这些像素已经是这个颜色了。
  studio.skin.pick:
    description: 从智能体准备的方案中选一个，或查看这些方案
    messages:
      caption: '{name} 的备选方案。选用方法：studio.skin.pick 1'
      line: '{number}. {label}'
      done: '已选用方案 {number}“{label}”，{name} 现在是第 {revision} 版。想重选请发送：studio.skin.undo -n {name}'
  studio.skin.undo:
    description: 撤销皮肤的上一步
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      done: '已撤销“{summary}”，{name} 现在是第 {revision} 版。'
      gone: '已撤销“{summary}”，这是最初的一步。可以用 studio.skin.redo 找回 {name}。'
  studio.skin.redo:
    description: 重做刚撤销的那一步
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      done: '已重做“{summary}”，{name} 现在是第 {revision} 版。'
  studio.skin.import:
    description: 用附带或引用的 64×64 PNG 替换皮肤
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      summary: 导入文件
      done: '已导入，{name} 现在是第 {revision} 版；可以用 studio.skin.undo 撤销。'
      legacy: 这是 64×32 的旧版皮肤，左臂和左腿由右侧镜像得到。
      slim: 这是纤细手臂的皮肤，已按原样保留。
      flattened: 文件里没有透明像素，所以没有导入外层。如果本来有外层，请以文件形式发送原图。
      filled: '内层有 {filled} 个透明像素，已改为不透明。'
  studio.skin.export:
    description: 把皮肤导出为 64×64 的 PNG 文件
    options:
      name: 有多个皮肤时，指定其中一个
    messages:
      classic: '{name}，第 {revision} 版。在游戏里请选择经典（宽臂）模型。'
      slim: '{name}，第 {revision} 版。在游戏里请选择纤细模型。'

studio:
  skin:
    problems:
      none: 这里还没有皮肤“{name}”。可以请智能体画一个，或者用 studio.skin.paint、studio.skin.import。
      kind: '“{name}”是 {kind} 类型的文档，不是皮肤，请换个名字。'
      no-variants: 这里还没有备选方案，可以请智能体画几个。
      no-variant: '请选 1 到 {count} 之间的编号。发送 studio.skin.pick 可以查看方案。'
      not-a-person: 方案只能由成员来选，所以皮肤保持原样。请让大家来选。
      stale: '方案画好之后 {name} 又有改动，最近一次来自 {by}（“{summary}”），所以这次没有选用。可以用 studio.skin.undo -n {name} 退回去，或者请智能体重新出方案。'
      sheet-taken: '备选方案要保存为“{name}”，但这个名字已被别的文档占用。可以请管理员删除那个文档。'
      face: '没有 {face} 这个面。请写成“部位.层.方向”，例如 head.base.front，* 表示任意。部位：head、body、rightArm、leftArm、rightLeg、leftLeg。层：base、outer。方向：front、back、left、right、top、bottom。'
      color: '{color} 不是颜色。请写成 #rrggbb、#rgb、#rrggbbaa 或 transparent（透明）。'
      number: '{name} 必须是不小于 {least} 的整数，不能是 {value}。'
      outside: 'x {x}、y {y} 超出了 {face}：这个面宽 {width}、高 {height}，坐标从 0 开始。'
      opaque: '{face} 在内层，必须不透明；只有外层（outer）可以透明。'
      not-png: 这不是 PNG 文件。聊天软件会转换图片格式，请以文件或原图形式发送皮肤。
      size: '皮肤应为 64×64（或 64×32）像素，这张图是 {width}×{height}。请发送皮肤贴图本身，不支持截图和高清皮肤。'
      damaged: '这个 PNG 文件已损坏（{reason}），请重新保存或下载。'

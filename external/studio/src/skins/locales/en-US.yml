commands:
  studio.skin:
    description: Show the skin from the front and the back
    options:
      name: Which skin, if there are several
    messages:
      caption: '{name}, revision {revision}'
  studio.skin.view:
    description: Show the skin from the front and the back
    options:
      name: Which skin, if there are several
  studio.skin.paint:
    description: Paint a face, a pixel or a rectangle of the skin
    usage: |-
      A face is part.layer.side, and * stands for any.
      Parts: head, body, rightArm, leftArm, rightLeg, leftLeg. Layers: base, outer.
      Sides: front, back, left, right, top, bottom. Left and right are the figure's own.
      x and y count from 0 at the face's top left corner.
    examples: |-
      studio.skin.paint *Leg.base.* #334488
      studio.skin.paint head.base.front #22aa66 2 4
      studio.skin.paint body.outer.front transparent 3 0 2 12
    options:
      name: Which skin, if there are several
    messages:
      incomplete: 'Give a face and a colour, then x and y for a pixel, then width and height for a rectangle. For example: studio.skin.paint head.base.front #22aa66 2 4'
      done: 'Painted. {name} is at revision {revision}.'
      unchanged: Those pixels have that colour already.
  studio.skin.pick:
    description: Pick one of the agent's variants, or show them
    messages:
      caption: 'Variants of {name}. To take one: studio.skin.pick 1'
      line: '{number}. {label}'
      done: 'Picked {number}, "{label}". {name} is at revision {revision}. To choose again: studio.skin.undo -n {name}'
  studio.skin.undo:
    description: Take back the skin's last step
    options:
      name: Which skin, if there are several
    messages:
      done: 'Took back "{summary}". {name} is at revision {revision}.'
      gone: 'Took back "{summary}", which was the first step. studio.skin.redo brings {name} back.'
  studio.skin.redo:
    description: Make the step that was taken back again
    options:
      name: Which skin, if there are several
    messages:
      done: 'Made "{summary}" again. {name} is at revision {revision}.'
  studio.skin.import:
    description: Replace the skin with an attached or quoted 64×64 PNG
    options:
      name: Which skin, if there are several
    messages:
      summary: imported a file
      done: 'Imported. {name} is at revision {revision}; studio.skin.undo takes that back.'
      legacy: This is an old 64×32 skin, so its left arm and leg are mirrored from the right ones.
      slim: It has slim arms, which it keeps.
      flattened: The file has no transparency, so its outer layer was left out. If it should have one, send the original as a file.
      filled: '{filled} pixels of the base layer were transparent and are now opaque.'
  studio.skin.export:
    description: Send the skin as a 64×64 PNG file
    options:
      name: Which skin, if there are several
    messages:
      classic: '{name}, revision {revision}. In the game, choose the classic (wide) model.'
      slim: '{name}, revision {revision}. In the game, choose the slim model.'

studio:
  skin:
    problems:
      none: There is no skin "{name}" here yet. Ask for one, or use studio.skin.paint or studio.skin.import.
      kind: '"{name}" is a document of the kind {kind}, not a skin. Choose another name.'
      no-variants: There are no variants here yet. Ask the agent for a few.
      no-variant: 'Pick a number from 1 to {count}. studio.skin.pick shows the variants.'
      not-a-person: Only a member can pick a variant, so the skin is as it was. Ask the chat to pick.
      stale: '{name} has changed since the variants were painted, last by {by} ("{summary}"), so nothing was picked. Go back with studio.skin.undo -n {name}, or ask for new variants.'
      sheet-taken: 'Variants are kept as "{name}", but another document has that name. An admin can delete it.'
      face: '{face} names no face. Write part.layer.side, such as head.base.front, with * for any. Parts: head, body, rightArm, leftArm, rightLeg, leftLeg. Layers: base, outer. Sides: front, back, left, right, top, bottom.'
      color: '{color} is not a colour. Write #rrggbb, #rgb, #rrggbbaa or transparent.'
      number: '{name} must be a whole number, {least} or more, not {value}.'
      outside: 'x {x}, y {y} is outside {face}, which is {width} wide and {height} high. Both count from 0.'
      opaque: '{face} is on the base layer, which must stay opaque. Only the outer layer can be transparent.'
      not-png: That is not a PNG file. Chat apps convert pictures, so send the skin as a file or as the original image.
      size: 'A skin is 64×64 pixels (or 64×32), and this picture is {width}×{height}. Send the texture itself, not a screenshot or an HD skin.'
      damaged: 'That PNG file is damaged ({reason}). Save or download it again.'

studio:
  builds:
    caption: '{name}, revision {revision}. Blocks: {blocks}'
    unchanged: That changes nothing.
    more: … and {more} more
    own-part: by hand
    mark: 'Mark {id} by {by}: {target}'
    mark-note: ', “{note}”'
    mark-only: ' (the agent may change only this)'
    marked: mark {id}
    unmarked: unmark
    no-marks: Nothing is marked.
    errors:
      invalid: Those arguments do not fit. A box is six whole numbers, x1 y1 z1 x2 y2 z2.
      empty: Nothing is built there yet. Ask the agent for a build, or send studio.import with a .schem file.
      no-tour: This build has no tour yet. Ask the agent for one.
      other-kind: '{name} is not a build. Choose another name with -n.'
      angle: 'Give up to {max} of these angles: {angles}'
      block: '“{block}” is not a block that I can place. Look it up with studio.blocks, and write it like oak_stairs[facing=east].'
      far: Coordinates must lie within ±{coordinate}.
      plot: That would span {size} blocks. A build can have {side} a side, and {cells} in volume.
      document: The build would take more than {kib} KiB to store.
      path: A part's name is one line of up to {pathChars} characters, like house/roof.
      no-part: There is no part “{part}”. studio.parts lists them.
      many-parts: A build can have {max} parts. Name one that it has with -p.
      many-blocks: A build can have {max} different blocks.
      many-marks: A build can have {max} marks. Remove one with studio.unmark.
      no-mark: There is no mark {id}. studio.marks lists them.
      note: A note can have {noteChars} characters.
      scattered: That part is too scattered to mark. Mark a box with studio.mark.box.
      unreadable: The stored build cannot be read. It is damaged, or from a newer version of the studio.
      schem-not-schematic: That is not a Sponge schematic (.schem).
      schem-legacy-schematic: That is an old .schematic file. Load it in WorldEdit and save it as .schem.
      schem-litematic: That is a Litematica file. Paste it into a world, and save it as .schem with WorldEdit.
      schem-structure: That is a structure block's file. Place it in a world, and save it as .schem with WorldEdit.
      schem-unsupported-version: Only Sponge schematics of versions 2 and 3 can be imported.
      schem-damaged: The schematic is damaged. Save it again.
      schem-too-large: The schematic is too large. It can have {side} blocks a side, and {cells} in volume.
      schem-empty: The schematic holds only air.

commands:
  studio:
    description: Minecraft builds and skins, made together with the agent
    messages:
      guide: |-
        Ask the agent for a build or a skin. You can also:
        look: studio.view, studio.tour, studio.parts, studio.blocks
        point: studio.mark, studio.mark.box, studio.marks, studio.unmark
        change: studio.set, studio.fill, studio.shell, studio.replace, studio.clear, studio.remove
        go back: studio.undo, studio.redo
        move files: studio.import, studio.export
        see the skin, pick a variant: studio.skin, studio.skin.pick
  studio.guide:
    description: Show what you can do in the studio
  studio.view:
    description: Show the build
    usage: 'Angles: southeast, southwest, northwest, northeast, front, side, top.'
    options:
      name: &name Which build; by default the last changed
      part: Draw only this part
  studio.tour:
    description: Walk through the build, in an animated picture
    options:
      name: *name
  studio.parts:
    description: List the build's parts, with their corners
    options: &named
      name: *name
    messages:
      plot: '{size}, at {box} (X east, Y up, Z south)'
      part: '{path}: {blocks}, at {box}'
  studio.blocks:
    description: Look up block ids
    messages:
      none: No block has that in its id. Ids are English, like oak_planks.
  studio.set:
    description: Place one block
    options: &placing
      name: *name
      part: The part that new blocks belong to
    messages:
      incomplete: 'Give x y z and a block, like: studio.set 2 1 -3 lantern'
  studio.fill:
    description: Fill a box
    options: *placing
    messages:
      incomplete: 'Give two corners and a block, like: studio.fill 0 0 0 8 0 6 stone'
  studio.shell:
    description: Build the six faces of a box
    options: *placing
    messages:
      incomplete: 'Give two corners and a block, like: studio.shell 0 0 0 8 4 6 bricks'
  studio.replace:
    description: Replace one block by another, everywhere or in a box
    options: *placing
    messages:
      incomplete: 'Give the old block and the new one, like: studio.replace oak_planks bricks'
  studio.clear:
    description: Empty a box
    options: *named
    messages:
      incomplete: 'Give two corners, like: studio.clear 3 1 0 4 2 0'
  studio.remove:
    description: Remove a part
    options: *named
    messages:
      incomplete: Name the part. studio.parts lists them.
  studio.undo:
    description: Undo the build's last step
    options: *named
    messages:
      done: 'Undone: {summary}. To have it back: studio.redo -n {name}'
  studio.redo:
    description: Make an undone step again
    options: *named
    messages:
      done: 'Redone: {summary}. {name} is at revision {revision}.'
  studio.mark:
    description: Show the agent which part you mean
    options: &marking
      name: *name
      only: The agent may change nothing else
    messages:
      incomplete: 'Name a part from studio.parts, like: studio.mark house/roof. For a box, use studio.mark.box.'
  studio.mark.part:
    description: Show the agent which part you mean
    options: *marking
  studio.mark.box:
    description: Show the agent which box you mean
    options: *marking
    messages:
      incomplete: 'Give two corners, like: studio.mark.box 10 0 0 16 20 6 tower here'
  studio.marks:
    description: List the marks
    options: *named
  studio.unmark:
    description: Remove a mark, or all of them
    options: *named
  studio.import:
    description: Replace the build by an attached or quoted .schem file
    options: *placing
    messages:
      summary: import
      replaced: studio.undo brings the earlier build back.
      dropped: Only blocks were kept, without chests' contents, signs' texts, entities and biomes.
      unknown: 'Blocks that the studio does not know are kept, but drawn plain ({count}): {ids}'
  studio.export:
    description: Send the build as a .schem file
    options: *named
    messages:
      done: "{name}, revision {revision}. Put the file in WorldEdit's schematics folder, then: //schem load {name}"

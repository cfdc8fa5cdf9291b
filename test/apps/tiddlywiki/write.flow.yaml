params: [title, text]
steps:
  - click: new tiddler
  - fill: {css: input.tc-titlebar}
    value: ${title}
  - fill: {placeholder: Type the text for this tiddler, frame: {css: iframe.tc-edit-texteditor}}
    value: ${text}
  - click: Confirm changes to this tiddler
  - eventually:
      - request: {path: "/recipes/default/tiddlers/${title}", expect: {json: {text: "${text}"}}}
    timeout: 30s

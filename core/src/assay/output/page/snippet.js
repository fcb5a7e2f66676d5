// A labelled command or C++ expression with a Copy button.

// Copies the text of `element`. Returns false if the browser refuses; the text is then selected.
async function copyText(element) {
  try {
    await navigator.clipboard.writeText(element.textContent);
    return true;
  } catch {
    // The Clipboard API is absent on a page served over plain HTTP, and can be denied on file://.
    getSelection().selectAllChildren(element);
    return document.execCommand('copy');
  }
}

function createSnippet(label, text) {
  const code = html('code', {}, text);
  const status = html('span', {class: 'copy-status', role: 'status'});
  const button = html(
      'button', {
        class: 'action',
        'aria-label': `Copy: ${label}`,
        onclick: async () => {
          status.textContent = await copyText(code) ? 'Copied' : 'Selected: press Ctrl+C';
        },
        onblur: () => status.replaceChildren()
      },
      'Copy');
  return html(
      'div', {class: 'snippet'}, html('span', {class: 'label'}, label), code, status, button);
}

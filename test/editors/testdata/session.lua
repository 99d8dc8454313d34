-- Edits the shaders as a user would, through Neovim's own client.

---@param what string
---@param read fun(): string
---@param wanted string
local function expect(what, read, wanted)
  vim.wait(20000, function() return read() == wanted end, 10)
  assert(read() == wanted, ('%s: got %q, want %q'):format(what, read(), wanted))
end

---@return string
local function diagnostics()
  return vim.iter(vim.diagnostic.get(0)):map(function(d)
    return ('%s: %s'):format(vim.api.nvim_buf_get_text(0, d.lnum, d.col, d.end_lnum, d.end_col, {})[1], d.message)
  end):join('\n')
end

---@return string
local function place()
  return ('%s:%d:%s'):format(vim.fn.expand('%:t'), vim.fn.line('.'), vim.fn.expand('<cword>'))
end

---@return string
local function completions()
  local client = vim.lsp.get_clients({ bufnr = 0 })[1]
  local at = vim.lsp.util.make_position_params(0, client.offset_encoding)
  return vim.iter(client:request_sync('textDocument/completion', at, 20000).result.items):map(function(item) return item.label end):join(' ')
end

local unused = "unused: 'unused' is never used"

vim.cmd.edit('lit.frag')
expect('diagnostics', diagnostics, unused .. "\nshad: undeclared function 'shad'; did you mean 'shade'?")

vim.fn.search('shad(')
vim.lsp.buf.code_action({ apply = true })
expect('after the quick fix', diagnostics, unused)

vim.fn.append(7, '    pixel.a = sun. ')
vim.fn.cursor(8, 19)
expect('completion', completions, 'color power')
vim.cmd('8delete')

vim.fn.search('shade(')
vim.lsp.buf.definition()
expect('definition', place, 'light.glsl:4:shade')

vim.lsp.buf.rename('radiance')
expect('rename', place, 'light.glsl:4:radiance')
vim.cmd.wall()
assert(vim.fn.readfile('lit.frag')[7] == '    /* é😀 */ pixel.rgb = radiance(sun);')
assert(vim.fn.readfile('sky.vert')[3]:find('= radiance(Light', 1, true))

vim.fn.setline(1, 'struct Light { vec3 color; float watts; };')
vim.cmd('hide edit sky.vert')
expect("a header's unsaved error", diagnostics, "<light.glsl>: in light.glsl:4: Light has no member 'power'")

vim.cmd.edit('blur.wgsl')
expect('WGSL', diagnostics, "radios: 'radios' is not declared; did you mean 'radius'?")
print('all passed')

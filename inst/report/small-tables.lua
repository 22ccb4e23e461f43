-- A pandoc filter. At the size of Word's body text, a table's numbers break across lines.
local references = { ["&"] = "&amp;", ["<"] = "&lt;", [">"] = "&gt;" }
local run = '<w:r><w:rPr><w:sz w:val="16"/></w:rPr><w:t xml:space="preserve">%s</w:t></w:r>'

local function shrink(cell)
  local text = pandoc.utils.stringify(cell):gsub("[&<>]", references)
  return pandoc.Plain({ pandoc.RawInline("openxml", run:format(text)) })
end

function Table(block)
  return pandoc.walk_block(block, { Plain = shrink })
end

package lsp

import (
	"cmp"
	"context"
	"fmt"
	"strings"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
)

// mostOverloads is how many a hover lists.
const mostOverloads = 12

func (c *cursor) hover(context.Context, *protocol.HoverParams) (*protocol.Hover, error) {
	page := page{markdown: c.server.client.markdown, wgsl: c.file.WGSL}
	at, s := c.word()
	if include, found := c.includeAt(); found {
		at = c.Files.Span(include.Name)
		page.prose(include.File)
	} else if s != nil && s.Kind != index.Keyword {
		c.describe(&page, s, at)
	} else {
		return nil, nil
	}
	return &protocol.Hover{Contents: page.content(), Range: new(c.server.rangeOf(at))}, nil
}

func (c *cursor) describe(page *page, s *index.Symbol, at diag.Span) {
	declaration := s.Declaration()
	page.code(declaration)
	if s.Details != nil {
		page.prose(strings.Join(s.Details(), "\n"))
	}
	page.prose(c.comment(s))
	if s.Kind == index.Macro {
		if expansion := c.Expansion(c.pos(at.Start)); expansion != "" && declaration != "#define "+s.Name+" "+expansion {
			page.prose("expands to")
			page.code(expansion)
		}
	}
	if s.Kind != index.Function {
		return
	}
	var others []string
	seen := map[string]bool{declaration: true}
	for _, overload := range c.overloadsOf(s) {
		for _, signature := range overload.Overloads() {
			if text := signature.String(); !seen[text] {
				seen[text], others = true, append(others, text)
			}
		}
	}
	if len(others) > 0 {
		page.prose(diag.Count(len(others), "other overload"))
		if len(others) > mostOverloads {
			others = append(others[:mostOverloads], "...")
		}
		page.code(strings.Join(others, "\n"))
	}
}

// comment returns what the source says about a symbol: at its definition, or else at a prototype.
func (c *cursor) comment(s *index.Symbol) string {
	comment := c.commentAt(s, s.Pos)
	for _, pos := range c.prototypes[s] {
		comment = cmp.Or(comment, c.commentAt(s, pos))
	}
	return comment
}

// commentAt returns the comment above a declaration, or else the one after it on its line.
func (c *cursor) commentAt(s *index.Symbol, pos diag.Pos) string {
	name, written := c.Spelling(pos, s.Name)
	f := c.server.project.File(name.File)
	if !written || f == nil {
		return ""
	}
	start := name.Start
	if first, _ := c.Spelling(s.Extent.Start, ""); pos == s.Pos && first.File == name.File && first.Start < start && c.Files.Outermost(pos) == pos {
		start = first.Start
	}
	switch {
	case s.Kind == index.Function || s.Kind == index.Macro || f.StartsLine(start):
		return cmp.Or(f.CommentAbove(start), f.CommentAfter(name.End))
	case s.Kind == index.Parameter: // what follows is about the function
		return ""
	}
	return f.CommentAfter(name.End)
}

// page is text for the editor to show. What comes from a shader stays text, and is never read as markup.
type page struct {
	markdown, wgsl bool
	parts          []string
}

func (p *page) code(text string) {
	if p.markdown {
		fence, language := "```", "glsl"
		for ticks := range strings.FieldsFuncSeq(text, func(r rune) bool { return r != '`' }) {
			if len(ticks) >= len(fence) {
				fence = ticks + "`"
			}
		}
		if p.wgsl {
			language = "wgsl"
		}
		text = fmt.Sprintf("%s%s\n%s\n%[1]s", fence, language, text)
	}
	p.parts = append(p.parts, text)
}

var escapeMarkdown = strings.NewReplacer(
	`\`, `\\`, "`", "\\`", "*", `\*`, "[", `\[`, "<", `\<`, "&", `\&`, "#", `\#`, "~", `\~`, " _", ` \_`, "\n\n", "\n\n", "\n", "  \n",
)

func (p *page) prose(text string) {
	if p.markdown {
		text = escapeMarkdown.Replace(text)
	}
	if text != "" {
		p.parts = append(p.parts, text)
	}
}

func (p *page) content() *protocol.MarkupContent {
	content := &protocol.MarkupContent{Kind: protocol.MarkupKindPlainText, Value: strings.Join(p.parts, "\n\n")}
	if p.markdown {
		content.Kind = protocol.MarkupKindMarkdown
	}
	return content
}

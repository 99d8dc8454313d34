package lsp

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"go.lsp.dev/protocol"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/index"
	"github.com/goshade/goshade/internal/lsp/text"
)

func (c *cursor) completion(_ context.Context, p *protocol.CompletionParams) (*protocol.CompletionList, error) {
	list := &protocol.CompletionList{Items: []protocol.CompletionItem{}}
	start, _ := c.file.Line(c.file.LineAt(c.offset))
	if match := includeLine.FindSubmatch(c.file.Bytes[start:c.offset]); match != nil {
		list.Items = append(list.Items, c.completePath(string(match[2]), string(match[1]) == `"`)...)
		return list, nil
	}
	previous, typed := c.file.Before(c.offset), ""
	switch t := c.file.Token(previous); {
	case c.file.InComment(c.offset) || c.offset <= t.End && (t.Kind == text.Number && c.file.DirectiveName(t) != "version" || t.Kind == text.String):
		return list, nil
	case c.offset <= t.End && t.Kind != text.Mark:
		previous, typed = previous-1, string(c.file.Bytes[t.Start:c.offset])
	case strings.ContainsAny(given(p.Context.TriggerCharacter), `"</`): // which start only a path
		return list, nil
	}
	candidates, inOrder := c.candidates(previous)
	seen := map[string]bool{}
	for i, s := range slices.Backward(candidates) {
		if seen[s.Name] || !matches(s.Name, typed) || s.Pos == c.pos(c.offset-len(typed)) && s.Kind != index.Member {
			continue
		}
		if seen[s.Name] = true; !inOrder {
			i = rank(s)
		}
		list.Items = append(list.Items, c.item(s, i))
	}
	slices.Reverse(list.Items)
	return list, nil
}

// candidates returns what can follow a token; a later one hides an earlier one of its name. Only members have an order of their own.
func (c *cursor) candidates(previous int) (symbols []*index.Symbol, inOrder bool) {
	t := c.file.Token(previous)
	if c.file.Is(t, ".") {
		return c.membersAfter(previous), true
	}
	visible := c.Visible(c.pos(c.offset))
	if t.Directive != 0 && !c.file.Continues(t, c.offset) {
		return append(c.Predeclared(index.Code), visible...), false
	}
	switch context, words := c.contextAfter(previous); {
	case context != index.Code:
		return words, false
	case t.Directive == 0 || c.file.DirectiveName(t) == "define":
		return append(words, visible...), false
	case isConditional(c.file.DirectiveName(t)):
		return slices.DeleteFunc(visible, func(s *index.Symbol) bool { return s.Kind != index.Macro }), false
	}
	return nil, false
}

func isConditional(directive string) bool {
	return slices.Contains([]string{"if", "elif", "ifdef", "ifndef", "undef"}, directive)
}

// The words after which, or within whose parentheses, the language has words of its own.
var (
	contextsAfter  = map[string]index.Context{"#": index.Directive, "@": index.Attribute, "enable": index.Extension, "requires": index.Requirement}
	contextsWithin = map[string]index.Context{"layout": index.Layout, "builtin": index.BuiltinValue, "interpolate": index.Interpolation}
)

// contextAfter returns the context that follows a token, and the language's words for it.
func (a *analysis) contextAfter(i int) (index.Context, []*index.Symbol) {
	t := a.file.Token(i)
	context := contextsAfter[a.file.Text(t)]
	switch directive := a.file.DirectiveName(t); {
	case directive == "version" && a.file.Is(t, "version"):
		context = index.Version
	case directive == "extension" && a.file.Is(t, "extension"):
		context = index.Extension
	case directive == "extension" && a.file.Is(t, ":"):
		context = index.Behavior
	case a.file.Is(t, "(") || a.file.Is(t, ","):
		callee, _ := a.file.Call(i)
		context = contextsWithin[a.file.Text(a.file.Token(callee))]
	}
	if words := a.Predeclared(context); words != nil {
		return context, words
	}
	return index.Code, a.Predeclared(index.Code)
}

// matches reports whether a name has the typed letters in order, in either case. The editor narrows the list further.
func matches(name, typed string) bool {
	for _, r := range name {
		if wanted, size := utf8.DecodeRuneInString(typed); unicode.ToLower(r) == unicode.ToLower(wanted) {
			typed = typed[size:]
		}
	}
	return typed == ""
}

// rank puts what is nearest first.
func rank(s *index.Symbol) int {
	switch {
	case s.Local:
		return 0
	case s.Scope.Start != 0:
		return 1
	}
	return 2
}

var completionKinds = [index.NumKinds]protocol.CompletionItemKind{
	index.Variable: protocol.CompletionItemKindVariable, index.Constant: protocol.CompletionItemKindConstant,
	index.Parameter: protocol.CompletionItemKindVariable, index.Member: protocol.CompletionItemKindField,
	index.Function: protocol.CompletionItemKindFunction, index.Struct: protocol.CompletionItemKindStruct,
	index.Type: protocol.CompletionItemKindClass, index.Macro: protocol.CompletionItemKindConstant,
	index.Keyword: protocol.CompletionItemKindKeyword,
}

func (c *cursor) item(s *index.Symbol, order int) protocol.CompletionItem {
	item := protocol.CompletionItem{Label: s.Name, Kind: completionKinds[s.Kind], SortText: protocol.NewOptional(fmt.Sprintf("%05d%s", order, s.Name))}
	if detail := summary(s); detail != s.Name {
		item.Detail = protocol.NewOptional(detail)
	}
	if comment := c.commentAt(s, s.Pos); comment != "" {
		item.Documentation = protocol.String(comment)
	}
	return item
}

// summary is a symbol's declaration, cut to fit in a list.
func summary(s *index.Symbol) string {
	const longest = 120
	line, _, _ := strings.Cut(s.Declaration(), " {\n")
	if len(line) > longest {
		return strings.ToValidUTF8(line[:longest], "") + "..."
	}
	return line
}

var includeLine = regexp.MustCompile(`^\s*#\s*include\s*(["<])([^">]*)$`)

// completePath lists what is in the folder that has been typed so far, wherever the compiler would look for it.
func (c *cursor) completePath(typed string, quoted bool) (items []protocol.CompletionItem) {
	folders := c.unit.IncludeFolders
	if quoted && filepath.IsAbs(c.file.Path) {
		folders = append([]string{filepath.Dir(c.file.Path)}, folders...)
	}
	cut := strings.LastIndexAny(typed, `/\`) + 1
	replaced := c.server.rangeOf(diag.Span{File: c.file.Path, Start: c.offset - len(typed[cut:]), End: c.offset})
	seen := map[string]bool{}
	for _, folder := range folders {
		folder = filepath.Join(folder, typed[:cut])
		entries, _ := os.ReadDir(folder) // what is typed so far need not exist
		for _, entry := range entries {
			name, kind := entry.Name(), protocol.CompletionItemKindFile
			if entry.IsDir() {
				name, kind = name+"/", protocol.CompletionItemKindFolder
			}
			if name[0] != '.' && !seen[name] && filepath.Ext(name) != ".spv" && filepath.Join(folder, name) != c.file.Path {
				seen[name] = true
				items = append(items, protocol.CompletionItem{Label: name, Kind: kind, TextEdit: &protocol.TextEdit{Range: replaced, NewText: name}})
			}
		}
	}
	return items
}

package golang

import (
	"cmp"
	"go/ast"
	"go/types"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
)

const directivePrefix = "//gpu:"

// directive is a comment such as "//gpu:compute size=64". Its verb is empty if there is none.
type directive struct {
	pos   span
	verb  string
	words []string
}

func directiveOf(doc *ast.CommentGroup) directive {
	if doc != nil {
		for _, comment := range doc.List {
			if d := parseDirective(comment); d.verb != "" {
				return d
			}
		}
	}
	return directive{}
}

func parseDirective(comment *ast.Comment) directive {
	text, found := strings.CutPrefix(comment.Text, directivePrefix)
	if !found {
		return directive{}
	}
	text, _, _ = strings.Cut(text, "//")
	if words := strings.Fields(text); len(words) > 0 {
		return directive{spanOf(comment), words[0], words[1:]}
	}
	return directive{}
}

// checkDirectives reports the directives in the user's files that would otherwise be ignored.
func (c *compiler) checkDirectives() {
	verbs := []string{"compute", "vertex", "fragment", "instruction", "import"}
	for _, file := range c.syntax {
		attached := map[span]bool{}
		for _, decl := range file.Decls {
			if fn, ok := decl.(*ast.FuncDecl); ok {
				attached[directiveOf(fn.Doc).pos] = true
			}
		}
		for _, group := range file.Comments {
			for _, comment := range group.List {
				switch d := parseDirective(comment); {
				case d.verb == "":
					c.hintAtDirective(comment, verbs)
				case !slices.Contains(verbs, d.verb):
					c.ErrorAt(d.pos, "unknown directive %s%s%s", directivePrefix, d.verb, suggest(d.verb, verbs))
				case !attached[d.pos]:
					c.ErrorAt(d.pos, "%s%s must stand directly above a function, as its only directive", directivePrefix, d.verb)
				}
			}
		}
	}
}

// hintAtDirective warns of a comment that would be a directive but for its spaces.
func (c *compiler) hintAtDirective(comment *ast.Comment, verbs []string) {
	rest, found := strings.CutPrefix(strings.TrimLeft(comment.Text[2:], " \t"), "gpu:")
	if words := strings.Fields(rest); found && comment.Text[1] == '/' && len(words) > 0 && slices.Contains(verbs, words[0]) {
		mended := directivePrefix + strings.TrimSpace(rest)
		c.WarnAt(spanOf(comment), "this is only a comment; a directive has no space after its slashes: %s", mended)
		c.Offer(diag.Fix{Title: "Remove the space", Range: spanOf(comment), Text: mended})
	}
}

// didYouMean ends a message about a word that is not one of the choices, if one is close to it.
func didYouMean(word string, choices []string) string {
	return diag.Suggest(word, slices.Values(choices))
}

// suggest is didYouMean for choices that are few enough to list.
func suggest(word string, choices []string) string {
	return cmp.Or(didYouMean(word, choices), "; expected one of "+strings.Join(choices, ", "))
}

// settings are the words of a field's tag or of a directive, each "key" or "key=value".
type settings struct {
	c     *compiler
	pos   span
	words []string
}

func (c *compiler) tagOf(owner types.Type, index int) settings {
	structure := owner.Underlying().(*types.Struct)
	return settings{c, spanOf(structure.Field(index)), tagWords(structure.Tag(index))}
}

func tagWords(tag string) []string {
	return strings.Fields(strings.ReplaceAll(reflect.StructTag(tag).Get("gpu"), ",", " "))
}

// allow fails if there is any other key. One that takes a value is given with its "=".
func (s settings) allow(what string, keys ...string) {
	for _, word := range s.words {
		key := word[:strings.Index(word, "=")+1]
		if key == "" {
			key = word
		}
		if !slices.Contains(keys, key) {
			s.c.fail(s.pos, "%q does not apply to %s%s", word, what, suggest(key, keys))
		}
	}
}

func (s settings) has(word string) bool { return slices.Contains(s.words, word) }

func (s settings) text(key string) (value string, found bool) {
	for _, word := range s.words {
		if value, found = strings.CutPrefix(word, key+"="); found {
			return value, true
		}
	}
	return "", false
}

func (s settings) number(key string) (value uint32, found bool) {
	text, found := s.text(key)
	number, err := strconv.ParseUint(text, 10, 32)
	if found && err != nil {
		s.c.fail(s.pos, "%s must be a whole number from 0 up, not %q", key, text)
	}
	return uint32(number), found
}

package preprocess

import (
	"strconv"
	"strings"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
	"github.com/goshade/goshade/internal/front/glsl/token"
)

// longestGap is the most empty lines that are printed in place of a #line directive.
const longestGap = 200

// AppendText appends source that preprocesses to the same tokens, on the same lines of the same files.
func (r *Result) AppendText(out []byte) []byte {
	w := printer{Result: r, out: out, at: diag.Location{File: r.Files.All()[0].Name, Line: 2}}
	w.write("#version ", dialect.Standard{Version: r.Dialect.Version, Profile: r.Dialect.Profile}.String(), "\n")
	directives := r.Directives
	for i, t := range r.Tokens {
		for ; len(directives) > 0 && directives[0].Before == i; directives = directives[1:] {
			w.directive(&directives[0])
		}
		if t.Kind != token.EOF {
			w.token(t)
		}
	}
	w.endLine()
	return w.out
}

type printer struct {
	*Result
	out        []byte
	at         diag.Location // of the line being written
	last       token.Token   // in that line; of kind EOF if it is empty
	namesFiles bool
}

func (w *printer) write(texts ...string) {
	for _, text := range texts {
		w.out = append(w.out, text...)
	}
}

func (w *printer) endLine() {
	if w.last.Kind != token.EOF {
		w.write("\n")
		w.at.Line++
	}
	w.last = token.Token{}
}

func (w *printer) moveTo(place diag.Location) {
	if place.File == w.at.File && place.Line == w.at.Line {
		return
	}
	w.endLine()
	number := strconv.Itoa(max(place.Line-lineBias(&w.Dialect), 0))
	switch gap := place.Line - w.at.Line; {
	case place.File != w.at.File:
		if !w.namesFiles {
			w.write("#extension ", dialect.GOOGLE_cpp_style_line_directive.String(), " : enable\n")
			w.namesFiles = true
		}
		w.write("#line ", number, ` "`, strings.Map(safeInString, place.File), "\"\n")
	case gap < 0 || gap > longestGap:
		w.write("#line ", number, "\n")
	default:
		w.write(strings.Repeat("\n", gap))
	}
	w.at = place
}

func (w *printer) directive(d *Directive) {
	w.endLine()
	w.moveTo(w.Files.Locate(d.Pos))
	if d.Pragma == nil {
		w.write("#extension ", d.Extension, " : ", d.Behavior, "\n")
	} else {
		w.write("#pragma")
		for i, word := range d.Pragma {
			if i == 0 || word != "(" && word != ")" && d.Pragma[i-1] != "(" {
				w.write(" ")
			}
			w.write(word)
		}
		w.write("\n")
	}
	w.at.Line++
}

func (w *printer) token(t token.Token) {
	place := w.Files.Locate(t.Pos)
	// The arguments of a macro may lie on later lines than the rest of its expansion.
	if w.last.Kind == token.EOF || place.File != w.at.File || place.Line > w.at.Line || t.Flags&lineStart != 0 {
		w.moveTo(place)
	}
	switch {
	case w.last.Kind == token.EOF:
		w.write(strings.Repeat(" ", min(place.Column-1, longestGap)))
	case t.Flags&spaceBefore != 0 || w.couldJoin(t):
		w.write(" ")
	}
	w.write(spelling(t, w.Names))
	w.last = t
}

// couldJoin reports whether the token might be read as part of the last one, if no space were between them.
func (w *printer) couldJoin(t token.Token) bool {
	before, after := spelling(w.last, w.Names), spelling(t, w.Names)
	left, right := classes[before[len(before)-1]], classes[after[0]]
	switch {
	case w.last.Kind == token.Number:
		return right >= letter || t.Kind == token.Dot || t.Kind == token.Number || left == letter && right == operator
	case t.Kind == token.Number && w.last.Kind == token.Dot:
		return true
	}
	return left >= letter && right >= letter || left == operator && right == operator
}

// safeInString maps the characters of a path to ones that cannot end a string or its line.
func safeInString(r rune) rune {
	switch r {
	case '\\':
		return '/'
	case '"', '\n', '\r':
		return '_'
	}
	return r
}

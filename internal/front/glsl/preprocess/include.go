package preprocess

import (
	"bytes"
	"slices"

	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

func (p *Preprocessor) include(directive diag.Pos) {
	p.skipBlanks()
	pos := p.in.pos()
	name, quoted := p.in.headerName()
	if name == "" {
		p.list.Errorf(pos, `expected "FILE" or <FILE> after #include`)
		p.result.MissingInclude = true
		p.skipLine()
		return
	}
	p.endDirective("include")
	if !p.needExtension(directive, "#include", dialect.GOOGLE_include_directive) {
		p.result.Stopped = true
		return
	}
	if p.options.Includer == nil {
		p.stop(pos, "cannot include '%s': this compilation has no files to read", name)
		return
	}
	source, err := p.options.Includer.Include(name, quoted, p.in.file.Name)
	if p.options.Record != nil && err == nil {
		p.recordInclude(pos, name, source.Name)
	}
	switch p.checkCancelled(); {
	case err != nil:
		p.list.ErrorAt(diag.Range{Start: pos, End: pos + diag.Pos(len(name)+len("<>"))}, "cannot include '%s': %v", name, err)
		p.result.MissingInclude = true
	case p.onceOnly[source.Name]:
	case p.depth > MaxIncludeDepth:
		p.reportTooDeep(source.Name, pos)
	case len(p.files.All()) > MaxIncludes:
		p.stop(pos, "the shader has more than the limit of %d includes", MaxIncludes)
	case p.enter(source, pos):
		p.result.HasIncludes = true
		p.readRest()
	}
}

// headerName reads "name" or <name>, in which a backslash is an ordinary character.
func (in *input) headerName() (name string, quoted bool) {
	closer := byte('"')
	if quoted = in.text[in.at] == '"'; !quoted {
		if closer = '>'; in.text[in.at] != '<' {
			return "", false
		}
	}
	line := in.text[in.at+1 : in.lineEnd(in.at)]
	length := bytes.IndexByte(line, closer)
	if length < 0 {
		return "", false
	}
	in.at += length + len("<>")
	return string(line[:length]), quoted
}

// reportTooDeep is also how a cycle is found: a file may include itself, if a conditional ends that.
func (p *Preprocessor) reportTooDeep(name string, pos diag.Pos) {
	if slices.ContainsFunc(p.inputs[:p.depth], func(in *input) bool { return in.file.Name == name }) {
		p.stop(pos, "%s includes itself without end; guard it with #pragma once or #ifndef", name)
	} else {
		p.stop(pos, "includes are nested deeper than the limit of %d", MaxIncludeDepth)
	}
}

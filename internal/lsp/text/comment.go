package text

import (
	"bytes"
	"slices"
	"strings"
)

// These bound a comment that is shown.
const (
	mostCommentLines = 40
	longestLine      = 500
)

func (f *File) lineText(line int) string {
	start, end := f.Line(line)
	return strings.TrimSpace(string(f.Bytes[start:min(end, start+longestLine)]))
}

// StartsLine reports whether only spaces precede an offset on its line.
func (f *File) StartsLine(offset int) bool {
	start, _ := f.Line(f.LineAt(offset))
	return len(bytes.TrimSpace(f.Bytes[start:offset])) == 0
}

// CommentAbove returns the words of the comment that ends on the line before an offset, and has its lines to itself.
func (f *File) CommentAbove(offset int) string {
	var lines []string
	inBlock := false
	for line := f.LineAt(offset) - 1; line >= 0 && len(lines) < mostCommentLines; line-- {
		text := f.lineText(line)
		if inBlock = inBlock || lines == nil && strings.HasSuffix(text, "*/"); !inBlock && !strings.HasPrefix(text, "//") {
			break
		}
		if lines = append(lines, text); inBlock && strings.Contains(text, "/*") {
			inBlock = !strings.HasPrefix(text, "/*") // then it is about the code before it
			break
		}
	}
	if inBlock {
		return ""
	}
	slices.Reverse(lines)
	return commentWords(lines)
}

// CommentAfter returns the words of the comment that follows an offset on its line.
func (f *File) CommentAfter(offset int) string {
	_, end := f.Line(f.LineAt(offset))
	rest := File{Bytes: f.Bytes[offset:min(max(offset, end), offset+longestLine)], WGSL: f.WGSL}
	for t := range rest.scan() {
		if t.Kind == Comment {
			return commentWords([]string{rest.Text(t)})
		}
	}
	return ""
}

// commentWords strips a comment of its marks, and of lines that are only rulers.
func commentWords(lines []string) string {
	for i, line := range lines {
		line = strings.TrimRight(strings.TrimLeft(line, "/*!<"), "/*")
		if lines[i] = strings.TrimSpace(line); strings.Trim(lines[i], "-=#_~") == "" {
			lines[i] = ""
		}
	}
	return strings.TrimSpace(strings.Join(lines, "\n"))
}

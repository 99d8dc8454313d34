package syntax

import "github.com/goshade/goshade/internal/front/glsl/dialect"

// IsIn reports whether the keyword is a word of the dialect.
func (k Keyword) IsIn(d *dialect.Dialect) bool {
	return keywords[k].name != "" && d.Meets(keywords[k].need)
}

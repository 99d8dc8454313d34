package preprocess

import (
	"github.com/goshade/goshade/internal/base/diag"
	"github.com/goshade/goshade/internal/front/glsl/dialect"
)

// OfferExtension gives the last message, which says that a need is not met, the fix of adding
// an #extension line, if one would meet it.
func (r *Result) OfferExtension(list *diag.List, d *dialect.Dialect, n *dialect.Need) {
	if e := d.Remedy(n); e != 0 && r.afterVersion != 0 {
		line := "#extension " + e.String() + " : require"
		list.Offer(diag.Fix{Title: "Add " + line, Range: diag.Range{Start: r.afterVersion, End: r.afterVersion}, Text: line + "\n"})
	}
}

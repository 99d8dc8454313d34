package diag

import "errors"

// ErrInternal marks a fault of goshade's own, whichever public package reports it.
var ErrInternal = errors.New("goshade: internal error")

//go:build !unix

package fileio

const regularFile = 0

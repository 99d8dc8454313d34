// Package heap, when it is imported on Linux, has a spare core ask for the pages that the heap is about
// to grow into. Faulting them in one by one is a quarter of the time that a small shader takes to compile.
//
// It imports little, so that Go initializes it early and the other packages' initializers gain too.
package heap

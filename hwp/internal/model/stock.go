package model

// A Stock hands out small values from blocks, so that a document's thousands of
// parts take few allocations. The zero Stock is ready.
type Stock[T any] struct{ free []T }

// Take returns n zero values, with no room to append to.
func (s *Stock[T]) Take(n int) []T {
	const block = 32
	if n > len(s.free) {
		s.free = make([]T, max(n, block))
	}
	taken := s.free[:n:n]
	s.free = s.free[n:]
	return taken
}

// New returns one zero value.
func (s *Stock[T]) New() *T { return &s.Take(1)[0] }

package mapper

// bestAlignment pairs n things with m others, keeping the order of both, so
// that the gains add up to the most. A gain of 0 rules a pair out. It returns
// only the pairs that every best alignment has, as the other's index or -1.
func bestAlignment(n, m int, gain func(i, j int) float64) []int {
	gains := make([][]float64, n)
	for i := range gains {
		gains[i] = make([]float64, m)
		for j := range m {
			gains[i][j] = gain(i, j)
		}
	}
	const tie = 0.02
	best := bestTotal(gains)
	pairs := make([]int, n)
	for i := range gains {
		pairs[i] = -1
		for j, g := range gains[i] {
			if g == 0 {
				continue
			}
			gains[i][j] = 0
			if bestTotal(gains) < best-tie {
				pairs[i] = j
			}
			gains[i][j] = g
		}
	}
	return pairs
}

func bestTotal(gains [][]float64) float64 {
	if len(gains) == 0 {
		return 0
	}
	totals := make([]float64, len(gains[0])+1)
	for _, row := range gains {
		diagonal := 0.0
		for j, g := range row {
			diagonal, totals[j+1] = totals[j+1], max(totals[j+1], totals[j], diagonal+g)
		}
	}
	return totals[len(totals)-1]
}

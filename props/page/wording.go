package page

import (
	"fmt"
	"math"
)

// sayf formats a paragraph.
func sayf(format string, args ...any) Text { return Text(fmt.Sprintf(format, args...)) }

// count writes a number of things whose plural ends in s.
func count(n int, thing string) string {
	if n == 1 {
		return "1 " + thing
	}
	return fmt.Sprintf("%d %ss", n, thing)
}

func yesOrNo(yes bool) string {
	if yes {
		return "yes"
	}
	return "no"
}

// significant writes a number of any magnitude.
func significant(x float64) string {
	if math.IsInf(x, 1) {
		return "∞"
	}
	return fmt.Sprintf("%.4g", x)
}

// decimal writes an entry of a matrix to four places, so that entries line up. One that
// would then read as zero keeps its digits if it stands out from this much noise.
func decimal(x, noise float64) string {
	const invisible = 0.00005
	switch {
	case !(math.Abs(x) < invisible):
		return fmt.Sprintf("%.4f", x)
	case math.Abs(x) > noise:
		return fmt.Sprintf("%.1e", x)
	}
	return "0.0000"
}

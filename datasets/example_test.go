package datasets_test

import (
	"context"
	"encoding/csv"
	"fmt"
	"log"

	"github.com/sudokuvet/sudokuvet/datasets"
)

func ExampleSample() {
	rows, err := csv.NewReader(datasets.Sample()).ReadAll()
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(rows[0], len(rows)-1)
	fmt.Println(rows[1][0])
	// Output:
	// [puzzle solution] 3000
	// 53..7....6..195....98....6.8...6...34..8.3..17...2...6.6....28....419..5....8..79
}

func ExampleGenerate() {
	planted := map[string]int{}
	options := datasets.Options{Boards: 1000, Seed: 7, Faults: 0.05}
	for record, err := range datasets.Generate(context.Background(), options) {
		if err != nil {
			log.Fatal(err)
		}
		planted[record.Planted]++
	}
	fmt.Println(planted)
	// Output: map[bad_solution:18 conflict:22 malformed:6 ok:954]
}

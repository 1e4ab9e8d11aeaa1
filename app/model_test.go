package app_test

import (
	"fmt"
	"testing"

	"tomo/app"
)

func TestAddressThatHoldsASecretIsRefused(t *testing.T) {
	w := one(t, "", "")
	for _, address := range []string{"me:s3cret@localhost", "localhost/v1?key=s3cret", "localhost?v=1&API-Key=s3cret", "localhost?access_token=s3cret"} {
		refusal := fmt.Sprint(w.SaveModel(app.ModelChoice{BaseURL: address}))
		w.contains(refusal, "as the key instead")
		w.lacks(refusal, "s3cret")
	}
	w.must(w.SaveModel(app.ModelChoice{BaseURL: "localhost/v1?api-version=1"}))
}

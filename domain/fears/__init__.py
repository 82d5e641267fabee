"""What each person fears, learned from their revealed rankings."""

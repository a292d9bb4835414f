"""All that touches the BigARTM library: training through it, and reading what it has trained."""

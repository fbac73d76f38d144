"""Metric spaces."""

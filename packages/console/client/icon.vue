<template>
  <svg class="k-icon" viewBox="0 0 24 24" fill="none" stroke="currentColor" stroke-width="1.6">
    <path d="M2 6a2 2 0 0 1 2-2h5l2 3h9a2 2 0 0 1 2 2v9a2 2 0 0 1-2 2H4a2 2 0 0 1-2-2z" />
    <path d="M9 11v1.5M15 11v1.5M9 15.5q3 2 6 0" stroke-linecap="round" />
  </svg>
</template>

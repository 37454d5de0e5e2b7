<template>
  <div class="ad-stack" />
</template>
